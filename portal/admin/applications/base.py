"""What the pages about one application share."""

from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from competitions.applications.models import Application
from competitions.applications.selectors.visibility import (
    applications_chaired_by,
    applications_checked_by,
    applications_decided_by,
    applications_for_staff,
)
from competitions.people.models import User
from portal.admin.pages import Crumb, Page, Verb, round_crumb

PROPOSAL_TAB = "admin:applications_application_change"


def among(applications: QuerySet[Application]) -> Exists:
    return Exists(applications.filter(pk=OuterRef("pk")))


def application_crumbs(application: Application, tab: str = "") -> list[Crumb]:
    listing = reverse("admin:applications_application_changelist")
    crumbs = [
        round_crumb(application.round),
        (_("Applications"), f"{listing}?round={application.round.slug}"),
    ]
    return [*crumbs, (application.number, reverse(tab, args=[application.pk]))] if tab else crumbs


class OfApplication(Page[Application]):
    """A page about the application whose `pk` is in the address. It is marked with the user's roles on it."""

    def applications(self) -> QuerySet[Application]:
        return applications_for_staff(self.user)

    def find(self) -> Application:
        applications = self.applications().annotate(
            chaired=among(applications_chaired_by(self.user)),
            decided=among(applications_decided_by(self.user)),
            checked=among(applications_checked_by(self.user)),
        )
        related = ("round", "stream", "committee", "group", "pi", "technical_review__reviewer", "reply")
        return get_object_or_404(
            applications.select_related(*related, "final_score__set_by"), pk=self.kwargs["pk"]
        )

    def time_zone(self) -> str:
        return self.subject.round.time_zone

    def crumbs(self) -> list[Crumb]:
        return application_crumbs(self.subject)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(application=self.subject, round=self.subject.round, **kwargs)


class ApplicationVerb(OfApplication, Verb[Application]):
    template_name = "admin/applications/verb.html"
    tab = PROPOSAL_TAB

    def crumbs(self) -> list[Crumb]:
        return application_crumbs(self.subject, self.tab)


class PersonField(forms.ModelChoiceField):
    def __init__(self, people: QuerySet[User], **options: Any) -> None:
        super().__init__(people, label=_("Person"), **options)

    def label_from_instance(self, person: Any) -> str:
        return f"{person} ({person.institution or person.email})"
