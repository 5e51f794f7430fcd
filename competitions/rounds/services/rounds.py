"""Making a round and changing its dates and rules. Its policy has a service of its own."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.base.records import assign, locked, validate
from competitions.base.refusals import Invalid, Refusal, require
from competitions.journal.audit import Action
from competitions.people.models import User
from competitions.people.policies import may_manage
from competitions.rounds.models import Round
from competitions.rounds.policies import may_set_up
from competitions.rounds.services.opening import check_promises

CALL_FIELDS = (
    "name",
    "name_fr",
    "slug",
    "description",
    "description_fr",
    "time_zone",
    "opens_at",
    "closes_at",
    "starts_on",
    "ends_on",
    "share",
    "money_per_rgu_year",
    "currency",
)
REVIEW_FIELDS = (
    "lowest_score",
    "highest_score",
    "reviews_per_application",
    "reviews_due_at",
    "answer_hours",
    "allows_reply",
    "conflict_shared_group",
    "conflict_same_department",
    "conflict_co_applicant",
    "agreement",
    "agreement_fr",
)

CREATED = Action("round.created", gettext_lazy("Round created"))
CHANGED = Action("round.changed", gettext_lazy("Round changed"))
DELETED = Action("round.deleted", gettext_lazy("Round deleted"))


@transaction.atomic
def create_round(user: User, **values: Any) -> Round:
    """`values` are among `CALL_FIELDS` and `REVIEW_FIELDS`."""
    require(may_manage(user))
    round = Round(**_settable(values))
    validate(round)
    round.save()
    CREATED.record(user, round=round)
    return round


@transaction.atomic
def update_round(user: User, round: Round, *, version: int | None = None, **values: Any) -> Round:
    round = locked(round)
    require(may_set_up(user, round))
    round.check_version(version)
    stage = round.stage
    changes = assign(round, _settable(values))
    if "slug" in changes and round.opened_at:
        raise Invalid("slug_frozen", _("The short name cannot change once the round has opened."), "slug")
    if stage == Round.Stage.DECIDING and changes.keys() & {"lowest_score", "highest_score"}:
        raise Invalid("scale_frozen", _("The scale of scores cannot change after the deadline."))
    validate(round)
    if changes.keys() & {"starts_on", "ends_on"}:
        check_promises(round)
    if changes:
        round.save_next_version()
        CHANGED.record(user, round=round, changes=changes)
    return round


def may_delete_round(user: User, round: Round) -> Refusal | None:
    opened = Refusal("already_opened", _("A round that has been opened stays on record."))
    return may_manage(user) or (opened if round.opened_at else None)


@transaction.atomic
def delete_round(user: User, round: Round, *, version: int | None = None) -> None:
    round = locked(round)
    require(may_delete_round(user, round))
    round.check_version(version)
    DELETED.record(user, round=round, name=round.name)
    round.delete()


def _settable(values: dict[str, Any]) -> dict[str, Any]:
    if unknown := values.keys() - {*CALL_FIELDS, *REVIEW_FIELDS}:
        raise TypeError(f"Not settings of a round: {sorted(unknown)}")
    return values
