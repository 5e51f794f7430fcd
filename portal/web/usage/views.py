"""A group's use of its award, and how to begin."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from competitions.awards.models import Award
from competitions.awards.selectors.awards import awards_of
from competitions.people.selectors import groups_of
from competitions.scheduler.selectors.access import access_to
from competitions.scheduler.selectors.amendments import today_in
from competitions.scheduler.selectors.usage import (
    PACE_DAYS,
    AwardUse,
    Charge,
    awards_with_usage_for,
    member_names,
    use_of,
)
from gpus.rgu import HOURS_PER_YEAR
from portal import charts
from portal.requests import user_of

CHART_POINTS = 92


def award_among(awards: QuerySet[Award], request: HttpRequest, pk: int) -> Award:
    """The award of the application `pk`. It has `is_own`, since managers may look at others' use."""
    is_own = Exists(groups_of(user_of(request)).filter(pk=OuterRef("application__group")))
    rows = awards.select_related("round", "application__group").annotate(is_own=is_own)
    return get_object_or_404(rows, application__pk=pk)


@login_required
@require_safe
def usage(request: HttpRequest, pk: int) -> HttpResponse:
    award = award_among(awards_with_usage_for(user_of(request)), request, pk)
    use, names = use_of(award), member_names(award)
    projected = use.projected
    context = {
        "award": award,
        "use": use,
        "chart": _chart(use),
        "has_ended": use.through == award.round.ends_on,
        "pace_days": PACE_DAYS,
        "share_of_expected": use.total.rgu_hours / use.expected if use.expected > 0 else None,
        "share_projected": projected / use.target if projected is not None and use.target > 0 else None,
        "members": _rows(use, use.by_user, names),
        "gpu_types": _rows(use, use.by_gpu_type, {}),
        "months": _months(use),
    }
    return render(request, "usage/usage.html", context)


@login_required
@require_safe
def getting_started(request: HttpRequest, pk: int) -> HttpResponse:
    award = award_among(awards_of(user_of(request)), request, pk)
    context = {"award": award, "places": access_to(award, user_of(request)), "today": today_in(award.round)}
    return render(request, "usage/start.html", context)


def _rows(use: AwardUse, charges: dict[str, Charge], names: dict[str, str]) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "name": names.get(key),
            "charge": charge,
            "share": charge.rgu_hours / use.total.rgu_hours,
        }
        for key, charge in sorted(charges.items(), key=lambda item: -item[1].rgu_hours)
    ]


def _months(use: AwardUse) -> list[dict[str, Any]]:
    """The chart's figures, at the last recorded day of each month."""
    ends = {(day.year, day.month): (day, hours) for day, hours in use.cumulative().items()}
    return [{"day": day, "used": hours, "target": use.target_through(day)} for day, hours in ends.values()]


def _chart(use: AwardUse) -> str:
    if use.through is None:
        return ""
    days, used, pace = use.days, use.cumulative(), use.daily_pace
    # Counted from the last record, so that the projection starts where the use ends.
    step = -(-len(days) // CHART_POINTS)
    days = [day for day in days if (day - use.through).days % step == 0]
    series: dict[str, list[float | None]] = {
        _("Used"): [used.get(day) for day in days],
        _("Target"): [use.target_through(day) for day in days],
    }
    if use.through < days[-1]:
        ahead = [(day - use.through).days for day in days]
        series[_("Projection")] = [use.total.rgu_hours + pace * n if n >= 0 else None for n in ahead]
    in_years = {name: [v and v / HOURS_PER_YEAR for v in values] for name, values in series.items()}
    labels = [date_format(day, "j M") for day in days]
    return charts.lines(_("Cumulative use against the target"), labels, in_years, unit=_("RGU-years"))
