"""What the public sees of a round: its awards and totals, and nothing from which a score follows."""

from dataclasses import dataclass
from decimal import Decimal

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, QuerySet, Sum

from competitions.applications.models import Application
from competitions.awards.models import Award
from competitions.awards.selectors.awards import held_by_pool, published_awards
from competitions.base.amounts import ZERO
from competitions.base.text import MOST_SEARCH_WORDS, fold
from competitions.people.models import User
from competitions.rounds.models import Round, RoundPool
from competitions.rounds.selectors import pools_of


@dataclass(frozen=True)
class Statistics:
    applications: int
    requested: Decimal
    awards: int
    awarded: Decimal
    # Each pool with its RGU-years and GPU-years awarded.
    pools: list[tuple[RoundPool, Decimal, Decimal]]
    # Each institution with its number of awards and their RGU-years.
    institutions: list[tuple[str, int, Decimal]]

    @property
    def share_met(self) -> Decimal:
        return self.awarded / self.requested if self.requested else ZERO


def rounds_with_results(user: User | AnonymousUser) -> QuerySet[Round]:
    """Managers see a published round's page before its release."""
    previews = isinstance(user, User) and user.manages
    return Round.objects.exclude(published_at=None) if previews else Round.objects.exclude(released_at=None)


def public_awards(round: Round) -> QuerySet[Award]:
    return published_awards().filter(round=round, amount__gt=0)


def search_public(awards: QuerySet[Award], query: str) -> QuerySet[Award]:
    """Search what the page shows and no more. The stored search texts also hold private addresses."""
    words = fold(query).split()[:MOST_SEARCH_WORDS]
    rows = awards.values_list(
        "pk", "application__title", "application__pi__name", "application__group__institution"
    )
    texts = ((pk, fold(" ".join(shown))) for pk, *shown in rows)
    return awards.filter(pk__in=[pk for pk, text in texts if all(word in text for word in words)])


def statistics_of(round: Round) -> Statistics:
    submitted = round.applications.filter(state=Application.State.SUBMITTED)
    demand = submitted.aggregate(count=Count("pk"), total=Sum("requested", default=ZERO))
    awards = public_awards(round)
    held = held_by_pool(awards)
    by_institution = awards.values_list("application__group__institution").annotate(
        Count("pk"), total=Sum("amount")
    )
    institutions = list(by_institution.order_by("-total"))
    return Statistics(
        applications=demand["count"],
        requested=demand["total"],
        awards=sum(count for _name, count, _total in institutions),
        awarded=sum(held.values(), ZERO),
        pools=[(pool, amount := held.get(pool.pk, ZERO), pool.gpu_years(amount)) for pool in pools_of(round)],
        institutions=institutions,
    )
