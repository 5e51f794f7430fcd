"""What an applicant may read of their reviews: never a name, a score or an order of assignment."""

from competitions.applications.models import Application
from competitions.reviews.models import Reply
from competitions.reviews.selectors.reviews import SUBMITTED, counted_reviews


def comments_for_applicant(application: Application) -> list[str]:
    """None before publication. After it, a conflict no longer voids a review."""
    if not application.round.published_at:
        return []
    return sorted(filter(None, application.reviews.filter(SUBMITTED).values_list("for_applicant", flat=True)))


def comments_to_answer(reply: Reply) -> list[tuple[int, str]]:
    """Each review's number and comments. One that was withdrawn since drops out, and the rest keep theirs."""
    texts = dict(counted_reviews().filter(pk__in=reply.review_ids).values_list("pk", "for_applicant"))
    return [(number, texts[pk]) for number, pk in enumerate(reply.review_ids, 1) if pk in texts]
