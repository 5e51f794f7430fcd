"""Finding applications by number, title, group or PI, whatever the accents and case."""

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan

from competitions.applications.models import Application
from competitions.base.text import search_words
from competitions.people.models import Group, User


def search_applications(applications: QuerySet[Application], query: str) -> QuerySet[Application]:
    return applications.filter(application_matches(query))


def application_matches(query: str, path: str = "") -> Q:
    """`path` leads to the application from another kind of row, such as `application__`."""
    found = Q()
    for word in search_words(query):
        # Joining every group and PI first would take longer.
        found &= (
            _has(f"{path}search_text", word)
            | Q((f"{path}group__in", Group.objects.filter(_has("search_text", word))))
            | Q((f"{path}pi__in", User.objects.filter(_has("search_text", word))))
        )
    number = query.strip()
    if number.isascii() and number.isdigit() and len(number) < 12:
        found |= Q((f"{path}pk", int(number)))
    return found


def _has(field: str, word: str) -> Q:
    """Quicker than `LIKE`, on PostgreSQL."""
    return Q(GreaterThan(StrIndex(field, Value(word)), 0))
