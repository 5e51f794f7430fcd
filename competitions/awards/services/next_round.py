"""Starting next year's round as a copy of this one."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction

from competitions.base.amounts import ZERO
from competitions.base.refusals import Invalid
from competitions.people.models import User
from competitions.reviews.services.criteria import copy_criteria
from competitions.rounds.models import AttachmentSlot, Committee, Question, Round, Stream, Topic
from competitions.rounds.periods import years_later
from competitions.rounds.selectors import pools_of
from competitions.rounds.services.parts import FIELDS, Part, add_part
from competitions.rounds.services.pools import offer_pool
from competitions.rounds.services.rounds import CALL_FIELDS, REVIEW_FIELDS, create_round

POLICY_FIELDS = ("method", "curve", "damping", "floor", "tolerance")


@transaction.atomic
def copy_round(user: User, source: Round, *, slug: str, name: str, name_fr: str = "") -> Round:
    """A round to be set up, a year later, with the same rules, forms, committees and topics, and no people.

    Its pools get their suggested capacity, or zero where other rounds leave too little.
    """
    values = {field: getattr(source, field) for field in (*CALL_FIELDS, *REVIEW_FIELDS)}
    round = create_round(
        user, **values | _next_dates(source) | {"slug": slug, "name": name, "name_fr": name_fr}
    )
    for field in POLICY_FIELDS:
        setattr(round, field, getattr(source, field))
    round.save()
    for committee in source.committees.all():
        add_part(user, Committee, round, **_values(committee))
    for topic in source.topics.all():
        add_part(user, Topic, round, **_values(topic))
    for stream in source.streams.all():
        copy = add_part(user, Stream, round, **_values(stream))
        for question in stream.questions.all():
            add_part(user, Question, copy, **_values(question))
        for slot in stream.attachment_slots.all():
            add_part(user, AttachmentSlot, copy, **_values(slot))
        copy_criteria(stream, copy)
    for offered in pools_of(source).filter(capacity__gt=0):
        try:
            offer_pool(user, round, offered.pool)
        except Invalid as refusal:
            if refusal.code == "over_promised":
                offer_pool(user, round, offered.pool, capacity=ZERO)
    return round


def _values(part: Part) -> dict[str, Any]:
    return {field: getattr(part, field) for field in FIELDS[type(part)]}


def _next_dates(source: Round) -> dict[str, Any]:
    zone, day = ZoneInfo(source.time_zone), timedelta(days=1)

    def next_year(instant: datetime) -> datetime:
        local = instant.astimezone(zone)
        return datetime.combine(years_later(local.date(), 1), local.time(), zone)

    return {
        "opens_at": next_year(source.opens_at),
        "closes_at": next_year(source.closes_at),
        "reviews_due_at": source.reviews_due_at and next_year(source.reviews_due_at),
        "starts_on": years_later(source.starts_on, 1),
        "ends_on": years_later(source.ends_on + day, 1) - day,
    }
