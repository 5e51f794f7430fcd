"""The audit trail."""

from django.db.models import OuterRef, QuerySet, Subquery
from rest_framework import serializers

from competitions.journal.audit import label_of
from competitions.journal.models import AuditEntry
from competitions.reviews.selectors.audit import audit_visible_to
from competitions.rounds.models import Round
from portal.api.base.calls import Call
from portal.api.base.fields import Id, PersonSerializer
from portal.api.base.operations import Routes
from portal.api.base.paging import Filters, by_id, changed_since

routes = Routes("Audit trail")


class AuditEntrySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField(source="at")
    actor = PersonSerializer(allow_null=True, help_text="Null when the portal acted by itself.")
    action = serializers.CharField(help_text="A stable code, such as `award.trimmed`.")
    description = serializers.SerializerMethodField()
    round = serializers.CharField(source="round_slug", allow_null=True)
    application = serializers.IntegerField(source="application_id", allow_null=True)
    reason = serializers.CharField()
    details = serializers.DictField(help_text="Depends on the action, such as `before` and `after`.")

    def get_description(self, entry: AuditEntry) -> str:
        return label_of(entry)


class AuditFilters(Filters):
    round = serializers.CharField(required=False, source="round_slug", help_text="A round’s slug.")
    application = Id(required=False, source="application_id")
    actor = by_id("actor")
    action = serializers.CharField(
        required=False, source="action__startswith", help_text="A code, or its start, such as `award.`."
    )
    changed_since = changed_since("at")


@routes.get("audit-entries/", AuditEntrySerializer, query=AuditFilters)
def list_audit_entries(call: Call) -> QuerySet[AuditEntry]:
    """List who changed what, oldest first, for managers."""
    slug = Subquery(Round.objects.filter(pk=OuterRef("round_id")).order_by().values("slug"))
    return audit_visible_to(call.user).annotate(round_slug=slug)
