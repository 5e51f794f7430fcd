"""Who reads the audit trail."""

from django.db.models import Q, QuerySet

from competitions.applications.selectors.visibility import applications_for_staff
from competitions.journal.models import AuditEntry
from competitions.people.models import User


def audit_visible_to(user: User) -> QuerySet[AuditEntry]:
    """Managers read all of it, but for drafts and the applications that they have a conflict with."""
    if not user.manages:
        return AuditEntry.objects.none()
    seen = Q(application_id=None) | Q(application_id__in=applications_for_staff(user).values("pk"))
    return AuditEntry.objects.filter(seen).select_related("actor")
