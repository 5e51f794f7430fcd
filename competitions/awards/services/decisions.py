"""What a committee does with a proposal. `version` is that of the award as the person saw it."""

from collections.abc import Mapping
from decimal import Decimal

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.applications.fit import fits
from competitions.applications.selectors.visibility import applications_decided_by
from competitions.awards import policies
from competitions.awards.models import Award, AwardPart
from competitions.awards.raises import raised
from competitions.awards.selectors.runs import current_run
from competitions.awards.services.fixing import fix_award, mark_decided, placement_of
from competitions.awards.trims import chosen_parts, trimmed
from competitions.base.amounts import ZERO
from competitions.base.records import locked
from competitions.base.refusals import Forbidden, Invalid, require
from competitions.base.text import checked_reason
from competitions.journal.audit import Action
from competitions.journal.models import AuditEntry
from competitions.people.models import User
from competitions.rounds.models import Round, RoundPool
from competitions.rounds.selectors import pools_of

APPROVED = Action("award.approved", gettext_lazy("Award approved"))
REOPENED = Action("award.reopened", gettext_lazy("Award reopened"))


def approve_award(user: User, award: Award, *, version: int | None = None) -> Award:
    return approve_awards(user, award.round, {award.pk: version})[0]


@transaction.atomic
def approve_awards(user: User, round: Round, versions: Mapping[int, int | None]) -> list[Award]:
    """Approve the round's awards with these ids: all of them, or none."""
    round = locked(round)
    allowed = round.awards.filter(pk__in=versions, application__in=applications_decided_by(user))
    awards = list(allowed.select_related("application").defer("workings"))
    if len(awards) != len(versions):
        raise policies.not_on_committee()
    now = timezone.now()
    for award in awards:
        award.round = award.application.round = round
        award.check_version(versions[award.pk])
        require(policies.approvable(award))
        mark_decided(award, user, Award.Decision.APPROVED, at=now)
        award.advance()
    Award.objects.filter(pk__in=versions).update(
        decision=Award.Decision.APPROVED,
        decided=F("amount"),
        decided_by=user,
        decided_at=now,
        reopened_because="",
        decided_before=None,
        version=F("version") + 1,
        updated_at=now,
    )
    AuditEntry.objects.bulk_create(
        APPROVED.entry(user, application=award.application, after=award.amount) for award in awards
    )
    return awards


@transaction.atomic
def trim_award(
    user: User,
    award: Award,
    *,
    amount: Decimal,
    reason: str,
    part: AwardPart | None = None,
    version: int | None = None,
) -> Award:
    """Lower an award to `amount`, all parts alike. With `part`, lower that part to `amount`."""
    award = _locked(user, award, "trim", version)
    placement = trimmed(placement_of(award), amount, part.place if part else None)
    return fix_award(user, award, Award.Decision.TRIMMED, placement, checked_reason(reason))


@transaction.atomic
def raise_award(
    user: User, award: Award, *, amount: Decimal, reason: str, version: int | None = None
) -> Award:
    """Raise an award to `amount`. Each line gains in proportion to what it lacks, where it is placed."""
    award = _locked(user, award, "raise", version)
    lines = list(award.application.lines.select_related("gpu"))
    placement = raised(placement_of(award), amount, lines, list(pools_of(award.round)))
    return fix_award(user, award, Award.Decision.RAISED, placement, checked_reason(reason))


@transaction.atomic
def move_award(
    user: User,
    award: Award,
    *,
    pool: RoundPool,
    reason: str,
    part: AwardPart | None = None,
    version: int | None = None,
) -> Award:
    """Move a whole award, or one part, to another pool. The RGU-years stay the same."""
    award = _locked(user, award, "move", version)
    placement = placement_of(award)
    chosen = chosen_parts(placement, part.place if part else None)
    moving = [place for place in chosen if place[1] != pool.pk]
    if pool.round_id != award.round_id or not moving:
        raise Invalid("same_pool", _("Choose another of the round’s pools."), "pool")
    lines = award.application.lines.select_related("gpu").in_bulk()
    for line, source in moving:
        if not fits(lines[line], pool):
            message = _("%(pool)s does not have the kind of GPU that line %(line)d needs.")
            raise Invalid("pool_does_not_fit", message % {"pool": pool, "line": lines[line].position}, "pool")
        placement[line, pool.pk] = placement.get((line, pool.pk), ZERO) + placement.pop((line, source))
    return fix_award(user, award, Award.Decision.MOVED, placement, checked_reason(reason))


@transaction.atomic
def decline_award(user: User, award: Award, *, reason: str, version: int | None = None) -> Award:
    award = _locked(user, award, "decline", version)
    return fix_award(user, award, Award.Decision.DECLINED, {}, checked_reason(reason))


@transaction.atomic
def reopen_award(user: User, award: Award, *, reason: str, version: int | None = None) -> Award:
    """Take a decision back, so that the proposal stands undecided again."""
    award = _locked(user, award, "reopen", version)
    REOPENED.record(
        user,
        application=award.application,
        reason=checked_reason(reason),
        before=award.amount,
        after=award.proposed,
    )
    if award.is_fixed:
        award.parts.filter(proposed=0).delete()
        award.parts.update(amount=F("proposed"))
        # A run since the proposal may have given its room to others.
        run = current_run(award.round)
        award.amount, award.needs_run = award.proposed, run is None or run.pk != award.run_id
    award.reopen(Award.Reopened.BY_CHAIR)
    award.save_next_version()
    return award


def _locked(user: User, award: Award, verb: str, version: int | None) -> Award:
    """The award as it is now, under the round's lock, if the user may decide it as they saw it."""
    round = locked(award.round)
    fresh = round.awards.select_related("application").filter(pk=award.pk).first()
    if fresh is None:
        raise policies.not_on_committee()
    fresh.application.round = round
    refusal = policies.may_decide(user, fresh, verb)
    if not isinstance(refusal, Forbidden):
        fresh.check_version(version)
    require(refusal)
    return fresh
