"""Who may run the allocation and decide on its proposals."""

from django.utils.translation import gettext as _

from competitions.applications.policies.staff import in_competition, may_chair
from competitions.applications.selectors.visibility import (
    applications_decided_by,
    group_applied,
    has_conflict_in,
)
from competitions.awards.models import Award
from competitions.base.refusals import Forbidden, Refusal
from competitions.people.models import User
from competitions.people.policies import may_manage
from competitions.rounds.models import Round
from competitions.rounds.policies import may_set_up, opened


def may_start_run(user: User, round: Round) -> Refusal | None:
    return may_set_up(user, round) or opened(round)


def may_read_run_documents(user: User, round: Round) -> Refusal | None:
    if user.manages and has_conflict_in(user, round):
        message = _(
            "This covers every application, so it is only for managers with no conflict in the round."
        )
        return Forbidden("conflict_in_round", message)
    return may_manage(user)


def may_change_policy(user: User, round: Round) -> Refusal | None:
    if user.manages and group_applied(user, round):
        message = _("Your own group applied to this round, so another manager must make this change.")
        return Forbidden("own_group_applied", message)
    return may_set_up(user, round)


def not_on_committee() -> Refusal:
    return Forbidden(
        "not_on_committee", _("Only members of its committee, with no conflict, may decide this.")
    )


def decidable(award: Award) -> Refusal | None:
    if refusal := in_competition(award.application):
        return refusal
    if award.is_outdated:
        message = _(
            "The score or request changed after this proposal. A manager must run the allocation again."
        )
        return Refusal("award_outdated", message)
    return None


def approvable(award: Award) -> Refusal | None:
    if refusal := decidable(award):
        return refusal
    if award.decision != Award.Decision.NONE:
        return Refusal("already_decided", _("This award is already decided."))
    return None


def may_approve(user: User, award: Award) -> Refusal | None:
    return _on_committee(user, award) or approvable(award)


def may_trim(user: User, award: Award) -> Refusal | None:
    nothing = None if award.amount else Refusal("nothing_to_trim", _("This award is zero already."))
    return _on_committee(user, award) or decidable(award) or _scaled_by_rule(award) or nothing


def may_overrule(user: User, award: Award) -> Refusal | None:
    """Decline, raise or move."""
    return may_chair(user, award.application) or decidable(award) or _scaled_by_rule(award)


def may_reopen(user: User, award: Award) -> Refusal | None:
    undecided = award.decision == Award.Decision.NONE
    return may_overrule(user, award) or (
        Refusal("not_decided", _("This award has no decision to reopen.")) if undecided else None
    )


def _on_committee(user: User, award: Award) -> Refusal | None:
    return (
        None if applications_decided_by(user).filter(pk=award.application_id).exists() else not_on_committee()
    )


def _scaled_by_rule(award: Award) -> Refusal | None:
    if award.decision == Award.Decision.GRANTED:
        return Refusal("served_whole", _("A course or start-up request is served whole, or not at all."))
    return None
