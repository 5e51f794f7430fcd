"""What a group did with its last award, to be read beside its new request."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Exists, OuterRef, Q, Subquery, Sum

from competitions.applications.models import Application
from competitions.applications.selectors.visibility import applications_visible_to
from competitions.awards.selectors.awards import published_awards
from competitions.base.amounts import ZERO, rounded
from competitions.people.models import User
from competitions.rounds.models import Round
from competitions.scheduler.models import Amendment, ClusterSetup
from competitions.scheduler.selectors.accounts import account_name
from competitions.scheduler.selectors.usage import Charge, daily_use
from gpus.rgu import HOURS_PER_YEAR


@dataclass
class PastUse:
    round: Round
    #: RGU-years, as published and as amended.
    published: Decimal
    awarded: Decimal
    #: The share of the period for which there are records.
    recorded: float
    charge: Charge

    @property
    def share_used(self) -> float | None:
        return self.charge.rgu_hours / HOURS_PER_YEAR / float(self.awarded) if self.awarded > 0 else None


def past_use(user: User, application: Application) -> PastUse | None:
    """For the latest earlier round that gave the group anything. Two queries."""
    made = Q(amendments__state=Amendment.State.MADE)
    setups = ClusterSetup.objects.filter(
        cluster__pools__in=Round.objects.filter(pk=OuterRef(OuterRef("round"))).values("pools__pool")
    )
    awards = list(
        published_awards()
        .filter(Exists(applications_visible_to(user).filter(pk=application.pk)))
        .filter(application__group=application.group_id, amount__gt=0)
        .filter(
            round__starts_on__lt=Subquery(Round.objects.filter(pk=application.round_id).values("starts_on"))
        )
        .annotate(
            gained=Sum("amendments__amount", filter=made & Q(amendments__source=None), default=ZERO),
            lost=Sum("amendments__amount", filter=made & Q(amendments__target=None), default=ZERO),
            through=Subquery(
                setups.exclude(usage_through=None).order_by("-usage_through").values("usage_through")[:1]
            ),
        )
        .select_related("round", "application__stream", "application__group")
        .order_by("-round__starts_on", "-round")
    )
    if not awards:
        return None
    round, through = awards[0].round, awards[0].through
    latest = [award for award in awards if award.round_id == round.pk]
    # A renewal's account is that of an earlier award.
    accounts = [account_name(a.application.stream.slug, a.application.group.slug) for a in awards]
    sums = {name: Sum(name, default=0.0) for name in ("rgu_hours", "for_cores", "for_memory")}
    days = (min(through, round.ends_on) - round.starts_on).days + 1 if through else 0
    return PastUse(
        round,
        published=sum((award.amount for award in latest), ZERO),
        awarded=rounded(sum((award.amount + award.gained - award.lost for award in latest), ZERO)),
        recorded=max(days, 0) / ((round.ends_on - round.starts_on).days + 1),
        charge=Charge(**daily_use(accounts, round).aggregate(**sums)),
    )
