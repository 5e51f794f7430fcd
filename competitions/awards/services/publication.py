"""Publishing a round."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.awards.selectors.awards import UNDECIDED, live_awards
from competitions.awards.selectors.runs import current_run, is_stale
from competitions.base.records import locked
from competitions.base.refusals import Refusal, require
from competitions.journal.audit import Action
from competitions.people.models import User
from competitions.rounds.models import Round
from competitions.rounds.policies import may_set_up

PUBLISHED = Action("round.published", gettext_lazy("Round published"))


@transaction.atomic
def publish_round(user: User, round: Round) -> Round:
    round = locked(round)
    require(may_set_up(user, round))
    run, awards = current_run(round), live_awards().filter(round=round)
    if run is None or is_stale(run) or awards.filter(needs_run=True).exists():
        raise Refusal("needs_run", _("Run the allocation again before publishing."))
    if awards.filter(UNDECIDED).exists():
        raise Refusal("undecided", _("Some awards are undecided."))
    round.published_at = timezone.now()
    round.save_next_version()
    PUBLISHED.record(user, round=round, run=run.pk)
    return round
