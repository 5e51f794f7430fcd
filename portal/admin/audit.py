"""The audit trail."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from competitions.applications.models.applications import number_of
from competitions.base.formats import format_instant
from competitions.base.text import matching
from competitions.journal.audit import LABELS, label_of
from competitions.journal.models import AuditEntry
from competitions.people.models import User
from competitions.reviews.selectors.audit import audit_visible_to
from competitions.rounds.models import Round
from portal.admin.base import WorkflowAdmin
from portal.admin.filters import ChoiceFilter, RoundFilter

LONGEST_VALUE = 80


class EntryRoundFilter(RoundFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is None:
            return queryset
        slugs = [slug for slug, _name in self.lookup_choices if slug == self.value()]
        return queryset.filter(round_id__in=Round.objects.filter(slug__in=slugs).values("pk"))


class ActionFilter(ChoiceFilter):
    title = _("what")
    parameter_name = field = "action"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return sorted(((code, str(label)) for code, label in LABELS.items()), key=lambda choice: choice[1])


@admin.register(AuditEntry)
class AuditAdmin(WorkflowAdmin):
    list_display = ["when", "who", "what", "application", "change", "reason"]
    list_display_links = None
    list_filter = [EntryRoundFilter, ActionFilter]
    search_fields = ["actor__search_text"]
    search_help_text = _("A person’s name, or an application’s number.")
    sortable_by = []

    def visible(self, user: User) -> QuerySet[AuditEntry]:
        return audit_visible_to(user)

    def get_search_results(self, request: HttpRequest, queryset: Any, term: str) -> tuple[Any, bool]:
        if term.strip().isdecimal() and len(term) < 12:
            return queryset.filter(application_id=int(term)), False
        return queryset.filter(matching(term, "actor__search_text")), False

    @admin.display(description=_("when"))
    def when(self, entry: AuditEntry) -> str:
        return format_instant(entry.at)

    @admin.display(description=_("who"))
    def who(self, entry: AuditEntry) -> str:
        return str(entry.actor or "Prorata")

    @admin.display(description=_("what"))
    def what(self, entry: AuditEntry) -> str:
        return label_of(entry)

    @admin.display(description=_("application"))
    def application(self, entry: AuditEntry) -> str | None:
        if entry.application_id is None:
            return None
        address = reverse("admin:applications_application_change", args=[entry.application_id])
        return format_html('<a href="{}">{}</a>', address, number_of(entry.application_id))

    @admin.display(description=_("what changed"))
    def change(self, entry: AuditEntry) -> str:
        details = entry.details
        facts = [str(details[key]) for key in ("name", "pool") if key in details]
        if "after" in details:
            facts.append(_step(details.get("before"), details["after"]))
        changes = details.get("changes")
        if isinstance(changes, dict):
            facts += [f"{field} {_step(*values)}" for field, values in changes.items()]
        return "; ".join(facts)


def _step(before: object, after: object) -> str:
    return " → ".join(str(value)[:LONGEST_VALUE] for value in (before, after) if value is not None)
