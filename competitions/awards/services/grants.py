"""Course and start-up requests, which a manager approves and which are served whole."""

from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _

from competitions.applications.fit import acceptable_pools
from competitions.applications.locks import locked_with_round
from competitions.applications.models import Application
from competitions.applications.policies.staff import in_competition, may_manage_application
from competitions.awards.models import Award
from competitions.awards.selectors.awards import fixed_awards
from competitions.awards.services.fixing import fix_award
from competitions.base.amounts import ZERO, rounded
from competitions.base.formats import format_amount
from competitions.base.refusals import Refusal, require
from competitions.people.models import User
from competitions.rounds.models import Stream
from competitions.rounds.selectors import pools_of


def may_grant(user: User, application: Application) -> Refusal | None:
    if refusal := may_manage_application(user, application) or in_competition(application):
        return refusal
    if application.stream.kind != Stream.Kind.SMALL:
        return Refusal(
            "not_a_small_request", _("Only course and start-up requests are granted without a run.")
        )
    if fixed_awards(application.round).filter(application=application).exists():
        return Refusal("already_decided", _("This award is already decided."))
    return None


@transaction.atomic
def grant_request(user: User, application: Application, *, version: int | None = None) -> Award:
    """`version` is the application's."""
    application = locked_with_round(application)
    require(may_grant(user, application))
    application.check_version(version)
    round, pools = application.round, list(pools_of(application.round))
    placement = {
        (line.pk, acceptable_pools(line, pools)[0].pk): line.amount
        for line in application.lines.select_related("gpu")
    }
    amount = sum(placement.values(), ZERO)
    spent = fixed_awards(round).filter(application__stream=application.stream).aggregate(total=Sum("amount"))
    left = (application.stream.budget or ZERO) - rounded(spent["total"] or ZERO)
    if amount > left:
        message = _("The stream’s budget has %(left)s RGU-years left, and this request is for %(amount)s.")
        raise Refusal("over_budget", message % {"left": format_amount(left), "amount": format_amount(amount)})
    Award.objects.filter(application=application).delete()
    award = Award.objects.create(
        application=application,
        round=round,
        revision=application.revision,
        requested=amount,
        proposed=amount,
        amount=ZERO,
    )
    return fix_award(user, award, Award.Decision.GRANTED, placement, "")
