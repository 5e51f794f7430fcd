"""What an applicant may read of their reviews: never a name, a score or an order of assignment."""

from math import inf

from competitions.applications.models import Application
from competitions.reviews.models import Reply
from competitions.reviews.selectors.reviews import SUBMITTED, counted_reviews


def comments_for_applicant(application: Application) -> list[str]:
    """None before publication. They come in the order that the reply gave them, and otherwise by text."""
    if not application.round.published_at:
        return []
    # After publication, a conflict no longer voids a review.
    rows = application.reviews.filter(SUBMITTED).values_list(
        "pk", "for_applicant", "application__reply__review_ids"
    )
    ranked = ((shown.index(pk) if pk in (shown or ()) else inf, text) for pk, text, shown in rows if text)
    return [text for _place, text in sorted(ranked)]


def comments_to_answer(reply: Reply) -> list[tuple[int, str]]:
    """Each review's number and comments. One that was withdrawn since drops out, and the rest keep theirs."""
    texts = dict(counted_reviews().filter(pk__in=reply.review_ids).values_list("pk", "for_applicant"))
    return [(number, texts[pk]) for number, pk in enumerate(reply.review_ids, 1) if pk in texts]
