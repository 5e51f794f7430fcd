"""Finding applications by number, title, group or PI, whatever the accents and case."""

from django.db.models import Q, QuerySet

from competitions.applications.models import Application
from competitions.base.text import matching


def search_applications(applications: QuerySet[Application], query: str) -> QuerySet[Application]:
    found = matching(query, "search_text", "group__search_text", "pi__search_text")
    number = query.strip()
    if number.isascii() and number.isdigit() and len(number) < 12:
        found |= Q(pk=int(number))
    return applications.filter(found)
