"""Who reads the audit trail."""

from django.db.models import Q, QuerySet

from competitions.applications.selectors.visibility import applications_for_staff
from competitions.journal.models import AuditEntry
from competitions.people.models import User
from competitions.reviews.selectors.reviews import PENDING, reviews_of


def audit_visible_to(user: User) -> QuerySet[AuditEntry]:
    """Managers read all of it, but for drafts, conflicts, and the scoring of what they have yet to review."""
    if not user.manages:
        return AuditEntry.objects.none()
    seen = Q(application_id=None) | Q(application_id__in=applications_for_staff(user).values("pk"))
    awaited = reviews_of(user).filter(PENDING, application__round__published_at=None).values("application")
    blind = Q(action__in=["score.set", "review.reopened"], application_id__in=awaited)
    return AuditEntry.objects.filter(seen).exclude(blind).select_related("actor")
