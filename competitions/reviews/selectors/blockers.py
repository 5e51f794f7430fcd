"""Scores and decisions that a late conflict has undermined."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from competitions.applications.models import Application
from competitions.applications.selectors.visibility import conflict_between
from competitions.reviews.models import Review
from competitions.reviews.selectors.reviews import CONFLICTED, SUBMITTED
from competitions.rounds.models import Round

_undermined = Review.objects.filter(
    ~SUBMITTED | CONFLICTED | Q(submitted_at__gt=OuterRef("final_score__updated_at")),
    final_scores=OuterRef("final_score"),
)
_IN_PLAY = Q(state=Application.State.SUBMITTED, round__published_at=None)

# It rests on a review since withdrawn or reopened, or its setter has a conflict. Setting it anew clears it.
SCORE_FLAGGED = _IN_PLAY & (
    Q(Exists(_undermined)) | conflict_between(OuterRef("final_score__set_by"), OuterRef("pk"))
)
# Whoever decided the award has a conflict. Deciding it again clears this.
DECISION_FLAGGED = _IN_PLAY & conflict_between(OuterRef("award__decided_by"), OuterRef("pk"))


def flagged_applications(round: Round) -> QuerySet[Application]:
    """Everyone's. Narrow it by a visibility selector before naming any."""
    return round.applications.filter(SCORE_FLAGGED | DECISION_FLAGGED)
