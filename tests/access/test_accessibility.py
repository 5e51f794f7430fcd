"""axe on every page in the route tables: English on a desktop, and French on a phone."""

import pytest
from django.test import Client

from competitions.people.models import User
from tests.access.table import AREAS, routes_of
from tests.cast.world import World

# A page is visited once, by the first of these who may see it.
VISITORS = ["pi", "manager", "chair", "reviewer", "technical", "operator", "member", "outsider", "anonymous"]


def pages(area, world):
    for route in routes_of(area, world):
        role = next((role for role in VISITORS if role in route.allowed), None)
        if role is None or route.url.startswith("/api/"):
            continue
        for person in (getattr(world, role), *([None] if "anonymous" in route.allowed else [])):
            client = Client()
            if person:
                client.force_login(person)
            response = client.get(route.url)
            if response.status_code == 200 and b"<html" in getattr(response, "content", b""):
                yield person, route.url
                break


@pytest.mark.parametrize("area", AREAS)
def test_no_page_has_a_violation(area, new_page, sign_in, assert_accessible):
    visits = list(pages(area, World()))
    faults = []
    for language, page in (("en", new_page()), ("fr", new_page(phone=True, locale="fr-CA"))):
        User.objects.update(language=language)
        for person, url in visits:
            if person:
                sign_in(page, User.objects.get(pk=person.pk))
            else:
                page.context.clear_cookies()
            page.goto(url)
            try:
                assert page.get_attribute("html", "lang") == language
                assert_accessible(page)
            except AssertionError as fault:
                faults.append(f"{url} in {language}: {fault}")
    assert faults == [], "\n".join(faults)
