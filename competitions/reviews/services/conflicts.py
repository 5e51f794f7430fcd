"""Conflicts that come up during review, and the reviews that they undo."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.applications.locks import locked_with_round
from competitions.applications.models import Application, Conflict
from competitions.applications.models.conflicts import ConflictRequest
from competitions.applications.policies.staff import may_chair
from competitions.applications.selectors.conflicts import chairs_of, conflict_requests_for, staff_of
from competitions.applications.services.conflicts import detect_conflicts_in, store_conflict
from competitions.base.records import locked
from competitions.base.refusals import Forbidden, Invalid, Refusal, require
from competitions.base.text import checked_reason
from competitions.journal.audit import Action
from competitions.journal.outbox import queue_mail
from competitions.people.models import User
from competitions.reviews.models import Review
from competitions.reviews.policies import may_declare_conflict
from competitions.reviews.selectors.committees import sitting_members
from competitions.reviews.selectors.reviews import CONFLICTED, PENDING
from competitions.rounds.models import Round
from competitions.rounds.policies import unpublished

WITHDRAWN = Action("review.withdrawn", gettext_lazy("Review withdrawn"))
REQUEST_SETTLED = Action("conflict.request_settled", gettext_lazy("Conflict named by the applicant settled"))


@transaction.atomic
def declare_conflict(user: User, application: Application, *, reason: str) -> None:
    """Declare one's own conflict, at any time. It cannot be taken back."""
    application = locked_with_round(application)
    require(may_declare_conflict(user, application))
    store_conflict(user, application, user, Conflict.Kind.DECLARED, checked_reason(reason))
    withdraw_lapsed_reviews(application.round, user)


def may_record_conflict(user: User, application: Application) -> Refusal | None:
    return may_chair(user, application) or unpublished(application.round)


@transaction.atomic
def record_conflict(user: User, application: Application, person: User, *, reason: str) -> None:
    """Record a conflict that someone has told the chair about."""
    application = locked_with_round(application)
    require(may_record_conflict(user, application))
    _check_staff(application, person)
    store_conflict(user, application, person, Conflict.Kind.DECLARED, checked_reason(reason))
    withdraw_lapsed_reviews(application.round, user)


def may_settle_request(user: User, request: ConflictRequest) -> Refusal | None:
    if not conflict_requests_for(user).filter(pk=request.pk).exists():
        return Forbidden("not_the_chair", _("Another chair or manager must settle this request."))
    if request.state != ConflictRequest.State.REQUESTED:
        return Refusal("already_settled", _("This request has already been settled."))
    return unpublished(request.application.round)


@transaction.atomic
def settle_request(
    user: User, request: ConflictRequest, *, confirm: bool, person: User | None = None
) -> None:
    """A confirmed request bars `person`, and anyone with the name or address given, now or later."""
    application = locked_with_round(request.application)
    request = locked(request, "application__round")
    require(may_settle_request(user, request))
    request.state = ConflictRequest.State.CONFIRMED if confirm else ConflictRequest.State.DISMISSED
    request.save()
    REQUEST_SETTLED.record(user, application=application, after=request.state)
    if confirm:
        if person:
            _check_staff(application, person)
            store_conflict(user, application, person, Conflict.Kind.NAMED, "")
        detect_conflicts_in(application.round, Application.objects.filter(pk=application.pk))
        withdraw_lapsed_reviews(application.round, user)


def withdraw_lapsed_reviews(round: Round, actor: User | None = None) -> None:
    """Withdraw the reviews of people in conflict, and the unwritten ones of people off the committee."""
    if round.published_at:
        return
    seated = sitting_members(round).filter(
        user=OuterRef("reviewer"), committee=OuterRef("application__committee")
    )
    lapsed = Review.objects.filter(CONFLICTED | (PENDING & ~Q(Exists(seated))), application__round=round)
    for found in lapsed.exclude(state=Review.State.WITHDRAWN).annotate(by_conflict=CONFLICTED):
        with transaction.atomic():
            review = locked(found, "application__round", "reviewer")
            if review.state != found.state:
                continue
            withdraw(actor, review)
            if found.by_conflict:
                application = review.application
                context = {"review": review, "flagged": review.final_scores.exists()}
                queue_mail(chairs_of(application), "reviews/withdrawn", context, application=application)


def withdraw(actor: User | None, review: Review) -> None:
    review.state = Review.State.WITHDRAWN
    review.save_next_version()
    WITHDRAWN.record(actor, application=review.application, person=review.reviewer_id)


def _check_staff(application: Application, person: User) -> None:
    if not staff_of(application.round).filter(pk=person.pk).exists():
        raise Invalid("no_role", _("This person has no role in the round."), "person")
