"""Turns runs into charges by day. The caller holds the cluster's lock, in a transaction."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from operator import attrgetter, itemgetter

from competitions.scheduler import bulk
from competitions.scheduler.models import DailyUse, MonthlyUse, SeenAccount
from competitions.scheduler.tariffs import Price, Tariff
from gpus.models import Cluster

#: Every zone's midnight falls on a quarter of an hour.
QUARTER = 900
MOST_HELD = 100_000


@dataclass(slots=True)
class Run:
    """A row of `JobRun`, light enough to make a million of."""

    cluster_id: int
    job_id: int
    submit: int
    start: int
    local_times: bool
    account_id: int
    user: str
    gpus: str
    cores: int
    memory_mb: int
    elapsed: int
    charged: int = 0
    id: int = 0


RUN_COLUMNS = list(Run.__dataclass_fields__)
new_run_values = attrgetter(*RUN_COLUMNS[:-1])


class Ledger:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.tariff = Tariff(cluster)
        self.zone = self.tariff.zone
        accounts = list(SeenAccount.objects.filter(cluster=cluster))
        self.account_ids = {account.name: account.pk for account in accounts}
        self.counts_as = {account.pk: account.counts_as for account in accounts}
        self.held: dict[tuple[int, date, str, int], tuple[float, float, float]] = {}
        self.day_of = lru_cache(maxsize=50_000)(self._day_of)

    def _day_of(self, quarter: int) -> tuple[date, int]:
        """The day in which a quarter of an hour falls, and the instant at which that day ends."""
        day = datetime.fromtimestamp(quarter * QUARTER, self.zone).date()
        end = int(datetime.combine(day + timedelta(days=1), time(), self.zone).timestamp())
        # Where clocks go back across midnight, the day comes round again after its end.
        return day, max(end, (quarter + 1) * QUARTER)

    def add_account(self, name: str) -> int:
        pk = SeenAccount.objects.create(cluster=self.cluster, name=name, counts_as=name).pk
        self.account_ids[name], self.counts_as[pk] = pk, name
        return pk

    def pieces(self, run: Run, since: int, until: int) -> list[tuple[date, float, tuple[Price, ...]]]:
        """Between two counts of a run's seconds: each day, its hours and their prices. Nothing if unknown.

        Elapsed time is laid out unbroken from the start, since sacct does not say when a job was suspended.
        """
        pieces, tariff, account = [], self.tariff, self.counts_as[run.account_id]
        now, end = run.start + since, run.start + until
        while now < end:
            day, midnight = self.day_of(now // QUARTER)
            prices = tariff.prices(tariff.round_in_force(day, account), run.gpus, run.cores, run.memory_mb)
            if not prices:
                return []
            pieces.append((day, ((end if end < midnight else midnight) - now) / 3600, prices))
            now = midnight
        return pieces

    def value(self, run: Run, since: int, until: int) -> float:
        """In RGU-hours."""
        pieces = self.pieces(run, since, until)
        return sum(hours * price.rgu for _day, hours, prices in pieces for price in prices)

    def charge(self, run: Run) -> float:
        """Charge the seconds that have not been, if the GPUs are known, and return the RGU-hours."""
        total, held = 0.0, self.held
        for day, hours, prices in self.pieces(run, run.charged, run.elapsed):
            for gpu_type, rgu, for_cores, for_memory in prices:
                key = (run.account_id, day, run.user, gpu_type)
                so_far = held.get(key, (0.0, 0.0, 0.0))
                held[key] = (
                    so_far[0] + rgu * hours,
                    so_far[1] + for_cores * hours,
                    so_far[2] + for_memory * hours,
                )
                total += rgu * hours
            run.charged = run.elapsed
        if len(held) > MOST_HELD:
            self.write()
        return total

    def write(self) -> None:
        if not self.held:
            return
        monthly: dict[tuple[date, int, int], float] = defaultdict(float)
        for (account, day, _user, gpu_type), amounts in self.held.items():
            monthly[day.replace(day=1), account, gpu_type] += amounts[0]
        # In the order of the index, which also keeps an account's rows together on disk.
        daily = (key + amounts for key, amounts in sorted(self.held.items(), key=itemgetter(0)))
        bulk.add_to(
            DailyUse,
            ["account_id", "day", "user", "gpu_type_id"],
            ["rgu_hours", "for_cores", "for_memory"],
            daily,
        )
        months = ((*key, hours) for key, hours in monthly.items())
        bulk.add_to(MonthlyUse, ["month", "account_id", "gpu_type_id"], ["rgu_hours"], months)
        self.held.clear()
