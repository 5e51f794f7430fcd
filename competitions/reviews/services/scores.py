"""Setting final scores. Nothing here happens without a chair asking for it."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.applications.locks import locked_with_round
from competitions.applications.models import Application
from competitions.base.records import locked
from competitions.base.refusals import Forbidden, Invalid, Refusal, Stale, require
from competitions.base.text import checked_reason
from competitions.journal.audit import Action
from competitions.journal.models import AuditEntry
from competitions.people.models import User
from competitions.reviews.marks import checked_score
from competitions.reviews.models import FinalScore, Review
from competitions.reviews.policies import may_set_score, scorable
from competitions.reviews.selectors.committees import applications_to_score
from competitions.reviews.selectors.figures import scoreboard
from competitions.reviews.selectors.reviews import PENDING, counted_reviews
from competitions.rounds.models import Round

SCORE_SET = Action("score.set", gettext_lazy("Final score set"))


class Seen(NamedTuple):
    """What the chair had on screen: the figure, and the final score's version, or 0 if there was none."""

    value: Decimal
    version: int


class _Setting(NamedTuple):
    application: Application
    value: Decimal
    review_ids: list[int]


@transaction.atomic
def set_final_score(
    user: User, application: Application, *, value: Decimal, reason: str = "", version: int | None = None
) -> FinalScore:
    """Set the chair's own figure, which needs a reason where there are reviews.

    `version` is the final score's, or 0 if there was none.
    """
    application = locked_with_round(application)
    require(may_set_score(user, application))
    value = checked_score(application.round, value, "value")
    _score_of(application).check_version(version)
    review_ids = list(counted_reviews().filter(application=application).values_list("pk", flat=True))
    reason = checked_reason(reason) if review_ids or reason.strip() else ""
    return _store(user, [_Setting(application, value, review_ids)], FinalScore.Basis.CHAIR, reason)[0]


@transaction.atomic
def accept_scores(
    user: User, round: Round, seen: Mapping[int, Seen | None], *, basis: str, reason: str = ""
) -> int:
    """Make the plain mean or the calibrated score final, by application id, for all of them or none."""
    if basis not in (FinalScore.Basis.MEAN, FinalScore.Basis.CALIBRATED):
        raise Invalid("unknown_basis", _("Choose the plain mean or the calibrated score."), "basis")
    round = locked(round)
    applications = chosen_applications(user, round, list(seen))
    board = scoreboard(user, round, {application.committee_id for application in applications})
    own = set(Review.objects.filter(PENDING, reviewer=user).values_list("application", flat=True))
    settings = []
    for application in applications:
        figures, shown = board.figures.get(application.pk), seen[application.pk]
        refusal = scorable(application, has_reviews=bool(figures), own_review_pending=application.pk in own)
        if refusal or figures is None:
            raise about(application, refusal or Refusal("no_reviews", _("No review is in yet.")))
        value = getattr(figures, basis)
        if shown and shown != (value, _score_of(application).version):
            message = _("Its figures changed after you opened this page. Check them and try again.")
            raise about(application, Stale("stale", message))
        settings.append(_Setting(application, value, list(figures.scores)))
    return len(_store(user, settings, basis, checked_reason(reason) if reason.strip() else ""))


def chosen_applications(user: User, round: Round, ids: list[int]) -> list[Application]:
    """The applications of a chair's bulk action, with their scores and replies."""
    chosen = applications_to_score(user, round).filter(pk__in=ids)
    applications = list(chosen.select_related("stream", "final_score", "reply", "group"))
    if len(applications) != len(set(ids)):
        raise Forbidden("not_the_chair", _("Some of these applications are no longer yours to score."))
    for application in applications:
        application.round = round
    return applications


def about(application: Application, refusal: Refusal) -> Refusal:
    """The refusal, saying which application of several it concerns."""
    facts = {"number": application.number, "reason": refusal}
    return type(refusal)(refusal.code, _("Application %(number)s: %(reason)s") % facts)


def _score_of(application: Application) -> FinalScore:
    return getattr(application, "final_score", None) or FinalScore(application_id=application.pk, version=0)


def _store(user: User, settings: list[_Setting], basis: str, reason: str) -> list[FinalScore]:
    scores, entries, changed = [], [], []
    for application, value, _review_ids in settings:
        old = _score_of(application)
        if value != old.value:
            changed.append(application.pk)
        facts = {"before": old.value, "after": value, "basis": basis}
        entries.append(SCORE_SET.entry(user, application=application, reason=reason, **facts))
        scores.append(
            FinalScore(
                application=application,
                value=value,
                basis=basis,
                reason=reason,
                set_by=user,
                version=old.version + 1,
            )
        )
    fields = ["value", "basis", "reason", "set_by", "version", "updated_at"]
    FinalScore.objects.bulk_create(
        scores, update_conflicts=True, unique_fields=["application"], update_fields=fields
    )
    link = FinalScore.rests_on.through
    link.objects.filter(finalscore__in=scores).delete()
    link.objects.bulk_create(
        link(finalscore_id=score.pk, review_id=pk)
        for score, setting in zip(scores, settings, strict=True)
        for pk in setting.review_ids
    )
    # The bulk form of `save_next_revision`, which reopens any decision on the award.
    Application.objects.filter(pk__in=changed).update(
        revision=F("revision") + 1, version=F("version") + 1, updated_at=timezone.now()
    )
    AuditEntry.objects.bulk_create(entries)
    return scores
