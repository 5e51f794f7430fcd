"""Use of awards, for pages that show it."""

from typing import Any

from django import template

from competitions.applications.models import Application
from competitions.scheduler.selectors.past_use import past_use
from gpus.rgu import HOURS_PER_YEAR
from portal.requests import user_of

register = template.Library()


@register.filter
def in_years(rgu_hours: float | None) -> float | None:
    return None if rgu_hours is None else rgu_hours / HOURS_PER_YEAR


@register.inclusion_tag("usage/past_use.html", takes_context=True)
def past_use_panel(context: template.Context, application: Application) -> dict[str, Any]:
    return {"past": past_use(user_of(context["request"]), application), "application": application}
