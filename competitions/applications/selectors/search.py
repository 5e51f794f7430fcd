"""Finding applications by number, title, group or PI, whatever the accents and case."""

from django.db.models import Q, QuerySet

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
        has = Q(search_text__contains=word)
        tests = {
            "search_text__contains": word,
            "group__in": Group.objects.filter(has),
            "pi__in": User.objects.filter(has),
        }
        found &= Q(*[(path + name, value) for name, value in tests.items()], _connector=Q.OR)
    number = query.strip()
    if number.isascii() and number.isdigit() and len(number) < 12:
        found |= Q((f"{path}pk", int(number)))
    return found
