"""The front page: the calls, and for someone signed in, their applications and awards."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from competitions.applications.models import Application
from competitions.applications.selectors.visibility import applications_of
from competitions.awards.models import Award
from competitions.people.models import User
from competitions.people.selectors import groups_edited_by, invitations_for
from competitions.reviews.selectors import committees
from competitions.rounds.models import Round
from portal.web.applications.standing import awaiting_answers, standing_of

MOST_RESULTS = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    calls = Round.objects.filter(opened_at__isnull=False, published_at=None, closes_at__gte=timezone.now())
    context: dict[str, Any] = {
        "calls": calls.order_by("closes_at"),
        "results": Round.objects.exclude(released_at=None)[:MOST_RESULTS],
    }
    if not isinstance(request.user, User):
        return render(request, "home/public.html", context)
    return render(request, "home/personal.html", context | _personal(request.user))


def _personal(user: User) -> dict[str, Any]:
    edited = set(groups_edited_by(user).values_list("pk", flat=True))
    awards = list(
        Award.objects.filter(
            application__in=applications_of(user).filter(state=Application.State.SUBMITTED),
            round__published_at__isnull=False,
            amount__gt=0,
        )
        .select_related("round", "application__group")
        .order_by("-round__starts_on", "pk")
    )
    others = (
        applications_of(user)
        .exclude(pk__in=[award.application_id for award in awards])
        .select_related("round", "stream", "group", "draft")
        .defer("summary", "answers", "draft__content")
        .order_by("-round__closes_at", "pk")
    )
    asked = awaiting_answers(applications_of(user))
    rows = [(a, standing_of(a, edits=a.group_id in edited, is_asked=a.pk in asked)) for a in others]
    return {
        "applications": [row for row in rows if not row[0].round.published_at],
        "earlier": [row for row in rows if row[0].round.published_at],
        "awards": awards,
        "invited": invitations_for(user).exists(),
        "invited_to_review": committees.invitations_for(user).exists(),
    }
