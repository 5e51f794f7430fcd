"""Where an application stands, and what its group should do next. No outcome shows before publication."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.applications.models import Application
from competitions.applications.policies.applicants import editable
from competitions.reviews.models import Reply, TechnicalQuestion

State = Application.State


class Standing(NamedTuple):
    badge: str
    tone: str
    advice: str
    action: str = ""
    url: str = ""
    is_open: bool = False


def awaiting_answers(applications: QuerySet[Application]) -> set[int]:
    """The ids of those with an unanswered technical question, or a reply that is due."""
    live = applications.filter(state=State.SUBMITTED, round__published_at=None)
    waiting = {"application__in": live, "answered_at": None}
    questions = TechnicalQuestion.objects.filter(**waiting).order_by()
    replies = Reply.objects.filter(**waiting, due_at__gte=timezone.now()).order_by()
    return {pk for (pk,) in questions.values_list("application").union(replies.values_list("application"))}


def standing_of(application: Application, *, edits: bool, is_asked: bool = False) -> Standing:
    """`edits` is whether the reader may act for the group. Select `round` and `draft` first."""
    if is_asked:
        page = reverse("application", args=[application.pk])
        return Standing(
            _("Answer needed"),
            "warn",
            _("The reviewers are waiting for your group."),
            _("Read and answer"),
            page,
        )
    if application.state == State.INELIGIBLE:
        return Standing(_("Ineligible"), "bad", _("A manager ruled this application ineligible."))
    if application.state == State.SUBMITTED and application.round.published_at:
        result = reverse("award", args=[application.pk])
        return Standing(_("Decided"), "info", _("The results are out."), _("See the result"), result)
    if editable(application):
        return _after_deadline(application)
    form = reverse("application-edit", args=[application.pk]) if edits else ""
    return _before_deadline(application)._replace(url=form, is_open=True)


def has_unsubmitted_changes(application: Application) -> bool:
    return bool(application.submitted_at) and hasattr(application, "draft") and application.draft.has_changes


def _before_deadline(application: Application) -> Standing:
    if application.state == State.DRAFT:
        return Standing(_("Draft"), "warn", _("Finish it and submit it before the deadline."), _("Continue"))
    if application.state == State.WITHDRAWN:
        return Standing(_("Withdrawn"), "", _("You can submit it again until the deadline."), _("Edit"))
    if has_unsubmitted_changes(application):
        advice = _("The last submitted version stands until you submit your changes.")
        return Standing(_("Changes not submitted"), "warn", advice, _("Continue"))
    advice = _("There is nothing more to do. You can still change it until the deadline.")
    return Standing(_("Submitted"), "good", advice, _("Edit"))


def _after_deadline(application: Application) -> Standing:
    if application.state == State.DRAFT:
        advice = _("The deadline has passed. Only a manager can extend it.")
        return Standing(_("Not submitted"), "", advice)
    if application.state == State.WITHDRAWN:
        return Standing(_("Withdrawn"), "", _("It will not be considered for an award."))
    return Standing(_("Under review"), "info", _("You will get mail when the results are out."))
