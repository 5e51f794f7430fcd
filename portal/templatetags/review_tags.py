"""An application's reviews, as far as the reader may see them, in two queries."""

from decimal import Decimal
from typing import Any

from django import template

from competitions.applications.models import Application
from competitions.reviews.marks import NOT_APPLICABLE, criteria_of
from competitions.reviews.selectors.reviews import submitted_reviews_visible_to
from portal.requests import user_of

register = template.Library()


@register.inclusion_tag("reviews/staff_panel.html", takes_context=True)
def staff_reviews_panel(context: template.Context, application: Application) -> dict[str, Any]:
    visible = submitted_reviews_visible_to(user_of(context["request"])).filter(application=application)
    related = ("reviewer", "application__round", "application__stream", "application__reply")
    reviews = list(visible.select_related(*related))
    if not reviews:
        return {}
    application = reviews[0].application
    criteria, reply = criteria_of(application.stream), getattr(application, "reply", None)
    numbers = {pk: number for number, pk in enumerate(reply.review_ids if reply else [], 1)}
    rows = [
        {
            "review": review,
            "number": numbers.get(review.pk),
            "marks": [(each, _mark(review.marks.get(each.key))) for each in criteria if len(criteria) > 1],
        }
        for review in sorted(reviews, key=lambda review: numbers.get(review.pk, len(numbers) + 1))
    ]
    return {"rows": rows, "reply": reply}


def _mark(text: str | None) -> Decimal | None:
    return Decimal(text) if text and text != NOT_APPLICABLE else None
