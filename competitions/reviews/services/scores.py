"""Setting final scores."""

from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.applications.locks import locked_with_round
from competitions.applications.models import Application
from competitions.applications.policies.staff import in_competition, may_chair
from competitions.base.formats import format_number
from competitions.base.refusals import Invalid, require
from competitions.journal.audit import Action
from competitions.people.models import User
from competitions.reviews.models import FinalScore

SCORE_SET = Action("score.set", gettext_lazy("Final score set"))


@transaction.atomic
def set_final_score(
    user: User, application: Application, *, value: Decimal, reason: str = "", version: int | None = None
) -> FinalScore:
    """`version` is the final score's, or 0 if there was none."""
    application = locked_with_round(application)
    require(may_chair(user, application) or in_competition(application))
    round = application.round
    if not round.lowest_score <= value <= round.highest_score:
        scale = {"lowest": format_number(round.lowest_score), "highest": format_number(round.highest_score)}
        raise Invalid(
            "score_out_of_range", _("Give a score from %(lowest)s to %(highest)s.") % scale, "value"
        )
    score = FinalScore.objects.filter(application=application).first() or FinalScore(
        application=application, version=0
    )
    score.check_version(version)
    before = score.value
    score.value, score.reason, score.set_by = value, reason, user
    score.save_next_version()
    if value != before:
        application.save_next_revision()
    SCORE_SET.record(user, application=application, reason=reason, before=before, after=value)
    return score
