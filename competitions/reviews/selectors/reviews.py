"""Which reviews count, and who sees them."""

from django.db.models import F, OuterRef, Q, QuerySet

from competitions.applications.models import Application
from competitions.applications.selectors.visibility import (
    applications_chaired_by,
    applications_decided_by,
    conflict_between,
)
from competitions.people.models import User
from competitions.reviews.models import ProposedReview, Review

CONFLICTED = conflict_between(OuterRef("reviewer"), OuterRef("application"))
SUBMITTED = Q(state=Review.State.SUBMITTED)
PENDING = Q(state__in=Review.PENDING)
# A review that the chair did not wait for is no longer chased.
AWAITED = (
    PENDING
    & Q(application__state=Application.State.SUBMITTED, application__round__published_at=None)
    & (Q(application__final_score=None) | Q(application__final_score__updated_at__lt=F("assigned_at")))
)


def live_reviews() -> QuerySet[Review]:
    """Everyone's, for services. A conflict voids a review at once, before it is marked as withdrawn."""
    settled = Q(application__round__published_at__isnull=False)
    return Review.objects.exclude(state=Review.State.WITHDRAWN).filter(settled | ~CONFLICTED)


def counted_reviews() -> QuerySet[Review]:
    return live_reviews().filter(SUBMITTED)


def reviews_of(user: User) -> QuerySet[Review]:
    """The user's own, in any state but withdrawn."""
    own = Review.objects.filter(reviewer=user).exclude(state=Review.State.WITHDRAWN)
    return own.filter(application__in=applications_decided_by(user))


def applications_unveiled_to(user: User) -> QuerySet[Application]:
    """Those whose reviews the user may read.

    Never while the user's own review is to come. A member who was not assigned waits for the final score,
    because they may yet be asked.
    """
    own = Review.objects.filter(reviewer=user)
    applications = applications_decided_by(user).exclude(pk__in=own.filter(PENDING).values("application"))
    if user.manages:
        return applications
    return applications.filter(
        Q(pk__in=applications_chaired_by(user).values("pk"))
        | Q(pk__in=own.filter(SUBMITTED).values("application"))
        | Q(final_score__isnull=False)
    )


def submitted_reviews_visible_to(user: User) -> QuerySet[Review]:
    return counted_reviews().filter(application__in=applications_unveiled_to(user))


def reviews_visible_to(user: User) -> QuerySet[Review]:
    """Every review whose content the user may read. An applicant sees none."""
    return live_reviews().filter(
        Q(reviewer=user, application__in=applications_decided_by(user))
        | (SUBMITTED & Q(application__in=applications_unveiled_to(user)))
    )


def assignments_visible_to(user: User) -> QuerySet[Review]:
    """For chairs: who reviews what, and how far they are. This gives no right to the content."""
    return live_reviews().filter(application__in=applications_chaired_by(user))


def proposals_visible_to(user: User) -> QuerySet[ProposedReview]:
    return ProposedReview.objects.filter(~CONFLICTED, application__in=applications_chaired_by(user))
