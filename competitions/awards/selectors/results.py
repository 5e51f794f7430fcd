"""What the public sees of a round: its awards and totals, and nothing from which a score follows."""

from dataclasses import dataclass
from decimal import Decimal

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum

from competitions.applications.models import Application
from competitions.awards.models import Award, AwardPart
from competitions.awards.selectors.awards import published_awards
from competitions.base.amounts import ZERO, rounded
from competitions.base.text import MOST_SEARCH_WORDS, fold, matching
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
    stored = (f"application__{path}search_text" for path in ("", "pi__", "group__"))
    rows = awards.filter(matching(query, *stored)).values_list(
        "pk", "application__title", "application__pi__name", "application__group__institution"
    )
    texts = ((pk, fold(" ".join(shown))) for pk, *shown in rows)
    return awards.filter(pk__in=[pk for pk, text in texts if all(word in text for word in words)])


def statistics_of(round: Round) -> Statistics:
    """The round must be published. Two queries."""
    submitted = round.applications.filter(state=Application.State.SUBMITTED)
    totals = submitted.values_list("group__institution").annotate(
        count=Count("pk"),
        asked=Sum("requested"),
        awards=Count("pk", filter=Q(award__amount__gt=0)),
        awarded=Sum("award__amount"),
    )
    rows = list(totals.order_by("-awarded", "group__institution"))
    institutions = [
        (name, awards, rounded(awarded)) for name, _count, _asked, awards, awarded in rows if awards
    ]
    parts = AwardPart.objects.filter(
        pool=OuterRef("pk"), award__application__state=Application.State.SUBMITTED
    )
    held = Subquery(parts.order_by().values("pool").annotate(total=Sum("amount")).values("total"))
    pools = [(pool, rounded(pool.held or ZERO)) for pool in pools_of(round).annotate(held=held)]
    return Statistics(
        applications=sum(count for _name, count, *_rest in rows),
        requested=rounded(sum((asked for _name, _count, asked, *_rest in rows), ZERO)),
        awards=sum(count for _name, count, _amount in institutions),
        awarded=sum((amount for _pool, amount in pools), ZERO),
        pools=[(pool, amount, pool.gpu_years(amount)) for pool, amount in pools],
        institutions=institutions,
    )
