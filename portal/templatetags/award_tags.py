"""An award's account, for any page whose view has checked who is reading."""

from typing import Any

from django import template

from competitions.awards.accounts import account_of
from competitions.awards.models import Award
from competitions.base.formats import format_change

register = template.Library()
register.filter("change", format_change)


@register.inclusion_tag("awards/_account.html")
def award_account(award: Award) -> dict[str, Any]:
    return {"account": None if award.is_outdated else account_of(award.application, award)}
