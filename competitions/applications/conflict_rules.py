"""The automatic rules of conflict. In them, "an applicant" is an application's PI or one of its co-PIs."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.db.models import F, Q, QuerySet

from competitions.applications.models import Application, Conflict
from competitions.applications.models.conflicts import name_key
from competitions.people.models import Membership, User
from competitions.rounds.models import Round

LEADING = (Membership.Role.PI, Membership.Role.CO_PI)
COLLABORATION_LASTS = timedelta(days=730)

# The setting of a round that turns each rule on, strongest rule first.
SETTINGS = {
    Conflict.Kind.CO_APPLICANT: "conflict_co_applicant",
    Conflict.Kind.SHARED_GROUP: "conflict_shared_group",
    Conflict.Kind.SAME_DEPARTMENT: "conflict_same_department",
}

Pair = tuple[int, int]


def find_conflicts(round: Round, applications: QuerySet[Application], people: list[User]) -> dict[Pair, str]:
    """The kind of each (application, person) conflict. One with one's own group is not among them."""
    during_round = Membership.objects.filter(Q(left_at=None) | Q(left_at__gte=round.opened_at))
    own = set(during_round.filter(user__in=people).values_list("group", "user"))
    leads = during_round.filter(group__in=applications.values("group"), role__in=LEADING)
    applicants: dict[int, list[list[Any]]] = defaultdict(list)
    for group, *applicant in leads.values_list("group", "user", "user__institution", "user__department"):
        applicants[group].append(applicant)

    ties = {
        Conflict.Kind.CO_APPLICANT: _companions(_on_recent_applications(round), people),
        Conflict.Kind.SHARED_GROUP: _companions(during_round, people),
    }
    colleagues = _by_place(people)

    def suspects(group: int, institution: str, department: str) -> Iterator[tuple[Conflict.Kind, set[int]]]:
        for kind, companions in ties.items():
            yield from ((kind, companions[applicant]) for applicant, *_where in applicants[group])
        for where in [(institution, department), *(where for _applicant, *where in applicants[group])]:
            yield Conflict.Kind.SAME_DEPARTMENT, colleagues[_place(*where)]

    found: dict[Pair, str] = {}
    rows = applications.values_list("pk", "group", "group__institution", "group__department")
    for application, group, institution, department in rows:
        for kind, tied in suspects(group, institution, department):
            for pk in tied if getattr(round, SETTINGS[kind]) else ():
                if (group, pk) not in own:
                    found.setdefault((application, pk), kind)
    return found


def _on_recent_applications(round: Round) -> QuerySet[Membership]:
    submitted = F("group__applications__submitted_at")
    return Membership.objects.filter(
        Q(left_at=None) | Q(left_at__gte=submitted),
        role__in=LEADING,
        group__applications__submitted_at__gte=round.closes_at - COLLABORATION_LASTS,
    )


def _companions(places: QuerySet[Membership], people: list[User]) -> dict[int, set[int]]:
    """For anyone, which of the people share a group with them, counting only these memberships."""
    shared = places.filter(group__in=places.filter(user__in=people).values("group"))
    members, wanted = defaultdict(set), {person.pk for person in people}
    for group, member in shared.values_list("group", "user"):
        members[group].add(member)
    companions: dict[int, set[int]] = defaultdict(set)
    for together in members.values():
        for member in together:
            companions[member] |= together & wanted
    return companions


def _by_place(people: list[User]) -> dict[tuple[str, str] | None, set[int]]:
    colleagues: dict[tuple[str, str] | None, set[int]] = defaultdict(set)
    for person in people:
        if place := _place(person.institution, person.department):
            colleagues[place].add(person.pk)
    return colleagues


@lru_cache(maxsize=4096)
def _place(institution: str, department: str) -> tuple[str, str] | None:
    place = name_key(institution), name_key(department)
    return place if all(place) else None
