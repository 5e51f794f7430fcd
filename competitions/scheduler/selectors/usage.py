"""One award's use, against its target. Figures are RGU-hours unless they say otherwise."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from itertools import accumulate
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils import timezone

from competitions.awards.models import Award
from competitions.awards.selectors.awards import awards_of, published_awards
from competitions.base.prepared import prepared
from competitions.people.models import Membership, User
from competitions.rounds.models import Round
from competitions.scheduler.models import ClusterSetup, DailyUse, SeenAccount
from competitions.scheduler.selectors.accounts import by_account, holders_in_group
from competitions.scheduler.selectors.rates import Span, amount_between, spans_of_group
from gpus.models import GpuType
from gpus.rgu import HOURS_PER_YEAR

PACE_DAYS = 30


@dataclass
class Charge:
    rgu_hours: float = 0.0
    for_cores: float = 0.0
    for_memory: float = 0.0

    def add(self, rgu_hours: float, for_cores: float, for_memory: float) -> None:
        self.rgu_hours += rgu_hours
        self.for_cores += for_cores
        self.for_memory += for_memory

    @property
    def for_gpus(self) -> float:
        return self.rgu_hours - self.for_cores - self.for_memory

    @property
    def excess_share(self) -> float:
        return (self.for_cores + self.for_memory) / self.rgu_hours if self.rgu_hours else 0.0


@dataclass
class AwardUse:
    """The use of an award's account during its period. Other awards to that account add to the target."""

    award: Award
    account: str
    spans: list[Span]
    #: The last day with records, or None before any has come.
    through: date | None
    #: The target so far, each cluster counting up to its own last day with records.
    expected: float
    by_day: dict[date, float]
    total: Charge = field(default_factory=Charge)
    by_user: dict[str, Charge] = field(default_factory=lambda: defaultdict(Charge))
    by_gpu_type: dict[str, Charge] = field(default_factory=lambda: defaultdict(Charge))

    @property
    def is_shared(self) -> bool:
        return any(span.award_id != self.award.pk for span in self.spans)

    def target_through(self, day: date) -> float:
        return float(amount_between(self.spans, self.award.round.starts_on, day)) * HOURS_PER_YEAR

    @property
    def target(self) -> float:
        return self.target_through(self.award.round.ends_on)

    def cumulative_target(self) -> dict[date, float]:
        """On the days between which it is a straight line."""
        first, last = self.award.round.starts_on, self.award.round.ends_on
        bends = {day for span in self.spans for day in (span.first - timedelta(1), span.last)}
        days = sorted({first, last} | {day for day in bends if first < day < last})
        return {day: self.target_through(day) for day in days}

    @cached_property
    def cumulative(self) -> dict[date, float]:
        """On every day up to the last with records."""
        first = self.award.round.starts_on
        days = [first + timedelta(n) for n in range((self.through - first).days + 1)] if self.through else []
        return dict(zip(days, accumulate(self.by_day.get(day, 0.0) for day in days), strict=True))

    @property
    def daily_pace(self) -> float:
        """The mean of the last days with records."""
        if self.through is None:
            return 0.0
        first = max(self.award.round.starts_on, self.through - timedelta(PACE_DAYS - 1))
        return sum(hours for day, hours in self.by_day.items() if day >= first) / (
            (self.through - first).days + 1
        )

    @property
    def projected(self) -> float | None:
        """The use at the period's end, if the pace holds."""
        if self.through is None:
            return None
        return self.total.rgu_hours + self.daily_pace * (self.award.round.ends_on - self.through).days


def awards_with_usage_for(user: User) -> QuerySet[Award]:
    """A group's own, and all of them for a manager. Use is exempt from conflicts."""
    return published_awards() if user.manages else awards_of(user)


def account_spans(award: Award) -> tuple[str, list[Span]]:
    """The award's account, and what that account is awarded during the award's period."""
    round, group = award.round, award.application.group_id
    holders = holders_in_group(group)
    account = holders[award.pk].account
    spans = by_account(spans_of_group(group), holders).get(account, [])
    return account, [span for span in spans if span.first <= round.ends_on and span.last >= round.starts_on]


def recorded_through(round: Round) -> dict[int, date]:
    """The last day of the period for which each cluster has sent records, by the cluster's id."""
    last = min(round.ends_on, timezone.localdate() + timedelta(days=1))
    days = {cluster: min(day, last) for cluster, day in _last_recorded_days()}
    return {cluster: day for cluster, day in days.items() if day >= round.starts_on}


@prepared
def _last_recorded_days() -> QuerySet[ClusterSetup, Any]:
    return ClusterSetup.objects.exclude(usage_through=None).values_list("cluster", "usage_through")


def expected_use(spans: list[Span], first: date, through: dict[int, date]) -> float:
    amounts = (s.amount_between(first, through[s.cluster_id]) for s in spans if s.cluster_id in through)
    return float(sum(amounts)) * HOURS_PER_YEAR


def daily_use(accounts: list[str], round: Round) -> QuerySet[DailyUse]:
    seen = SeenAccount.objects.filter(counts_as__in=accounts)
    return DailyUse.objects.filter(account__in=seen, day__range=(round.starts_on, round.ends_on))


@prepared
def _gpu_names() -> QuerySet[GpuType, Any]:
    return GpuType.objects.order_by().values_list("pk", "name")


def use_of(award: Award) -> AwardUse:
    round = award.round
    account, spans = account_spans(award)
    rows, recorded = daily_use([account], round), recorded_through(round)
    by_day = dict(rows.values_list("day").annotate(Sum("rgu_hours")))
    through = max(
        [*by_day, *(recorded[s.cluster_id] for s in spans if s.cluster_id in recorded)], default=None
    )
    use = AwardUse(award, account, spans, through, expected_use(spans, round.starts_on, recorded), by_day)
    sums = Sum("rgu_hours"), Sum("for_cores"), Sum("for_memory")
    # Joining the names to every day's row would double the time of the sums.
    names = dict(_gpu_names())
    for user, gpu_type, *amounts in rows.values_list("user", "gpu_type").annotate(*sums):
        for charge in (use.total, use.by_user[user], use.by_gpu_type[names[gpu_type]]):
            charge.add(*amounts)
    return use


def member_names(award: Award) -> dict[str, str]:
    """The names of the group's members, past and present, by cluster user name."""
    rows = _members(award.application.group_id)
    vouched = {stated: name for name, _confirmed, stated, is_vouched in rows if is_vouched}
    return vouched | {confirmed: name for name, confirmed, _stated, _vouched in rows if confirmed}


@prepared
def _members(group_id: int) -> QuerySet[Membership, Any]:
    fields = ("name", "confirmed_names__name", "cluster_username", "cluster_username_vouched")
    return Membership.objects.filter(group=group_id).values_list(*(f"user__{name}" for name in fields))
