"""Scores and decisions that a late conflict has undermined."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from competitions.applications.models import Application
from competitions.applications.selectors.visibility import conflict_between
from competitions.reviews.models import Review
from competitions.reviews.selectors.reviews import CONFLICTED, SUBMITTED
from competitions.rounds.models import Round

_IN_PLAY = Q(state=Application.State.SUBMITTED, round__published_at=None)
_SETTER_CONFLICTED = conflict_between(OuterRef("final_score__set_by"), OuterRef("pk"))
# The reviews that a final score rests on, and that were since withdrawn or reopened.
# Only the application ties this to the outer query, so PostgreSQL can read them all in one pass.
_undermined = Review.objects.filter(
    ~SUBMITTED | CONFLICTED | Q(submitted_at__gt=F("final_scores__updated_at")), final_scores__isnull=False
)

# It rests on such a review, or its setter has a conflict. Setting it anew clears it.
SCORE_FLAGGED = _IN_PLAY & (Q(Exists(_undermined.filter(application=OuterRef("pk")))) | _SETTER_CONFLICTED)
# Whoever decided the award has a conflict. Deciding it again clears this.
DECISION_FLAGGED = _IN_PLAY & conflict_between(OuterRef("award__decided_by"), OuterRef("pk"))


def flagged_applications(round: Round) -> QuerySet[Application]:
    """Everyone's. Narrow it by a visibility selector before naming any."""
    return round.applications.filter(SCORE_FLAGGED | DECISION_FLAGGED)
