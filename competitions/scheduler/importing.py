"""Stores a file's runs, once each, and charges what is new in them."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from competitions.scheduler import bulk
from competitions.scheduler.ledger import QUARTER, RUN_COLUMNS, Ledger, Pieces, Run, new_run_values, worth
from competitions.scheduler.models import JobRun
from competitions.scheduler.reports import Report
from competitions.scheduler.sacct import Reader, Record, SacctError
from competitions.scheduler.slurm.billing import BILLING_PER_RGU
from competitions.solvers.memory import collector_paused
from gpus.models import Cluster

BATCH = 2_000
MOST_ACCOUNTS = 20_000
MOST_UNKNOWN_TYPES = 200
MOST_RUNS_OF_A_JOB = 5_000
BILLING_TOLERANCE = 0.002
WIDEST_ZONE_SHIFT = 26 * 3600
BLOCK = 256


def same_run(run: Run, record: Record) -> bool:
    """Whether a record is this run, read in the wrong zone or in the hour that clocks repeat."""
    shift = record.submit - run.submit
    return (
        run.local_times != record.local_times
        and abs(shift) <= WIDEST_ZONE_SHIFT
        and shift % QUARTER == 0
        and record.start - run.start - shift in (-3600, 0, 3600)
    )


class Importer:
    def __init__(self, ledger: Ledger, awarded_accounts: set[str]) -> None:
        self.ledger = ledger
        self.cluster = ledger.cluster
        self.cluster_id = ledger.cluster.pk
        self.awarded_accounts = awarded_accounts
        self.report = Report()
        self.latest_end = 0
        self.cluster_name = ""
        self.runs = JobRun.objects.filter(cluster=self.cluster)
        # sacct lists jobs by id, so most batches lie wholly above this one and need no look-up.
        self.highest_job = self.runs.order_by("-job_id").values_list("job_id", flat=True).first() or 0
        self.last_old_id = JobRun.objects.aggregate(last=Max("id"))["last"] or 0
        # The seconds that this file has shown of each run stored before it, by id, at four bytes a run.
        self.shown: dict[int, array[int]] = defaultdict(lambda: array("i", [0]) * BLOCK)

    @collector_paused()
    def read(self, reader: Reader, progress: Callable[[int], None]) -> Report:
        records = iter(reader)
        batch = list(islice(records, BATCH))
        while batch:
            rows = self._take(batch)
            progress(reader.rows)
            with bulk.inserting(JobRun, RUN_COLUMNS[:-1], rows):
                batch = list(islice(records, BATCH))
        self.report.rows = reader.rows
        return self.report

    def _take(self, batch: list[Record]) -> list[tuple[Any, ...]]:
        """Charge the records, and lengthen the stored runs. Returns the rows of those yet to be stored."""
        mentions = Counter([record.job_id for record in batch])
        # Most jobs come once and are new. Only the others are worth a `Run`.
        known: dict[int, dict[int, Run]] = {job: {} for job, count in mentions.items() if count > 1}
        known |= self._stored_runs(list(mentions))
        rows, unstored, longer = [], [], {}
        for record in batch:
            if record.cluster != self.cluster_name and record.cluster:
                self._check_cluster(record)
            if (runs := known.get(record.job_id)) is None:
                rows.append(self._add(record))
            elif not (run := self._match(runs, record)):
                runs[record.submit] = run = Run(*self._add(record))
                unstored.append(run)
            elif self._revisit(run, record) and run.id:
                longer[run.id] = run
        rows += map(new_run_values, unstored)
        bulk.update(JobRun, ["elapsed", "charged"], [(r.elapsed, r.charged, r.id) for r in longer.values()])
        self.report.new_runs += len(rows)
        self.report.updated_runs += sum(pk <= self.last_old_id for pk in longer)
        return rows

    def _stored_runs(self, ids: list[int]) -> dict[int, dict[int, Run]]:
        """By job id, then by time of submission."""
        lowest, highest = min(ids), max(ids)
        all_new, self.highest_job = lowest > self.highest_job, max(highest, self.highest_job)
        if all_new:
            return {}
        rows = self.runs.filter(job_id__range=(lowest, highest), job_id__in=bulk.among(ids))
        known: dict[int, dict[int, Run]] = defaultdict(dict)
        for row in rows.values_list(*RUN_COLUMNS):
            run = Run(*row)
            known[run.job_id][run.submit] = run
        return known

    def _match(self, runs: dict[int, Run], record: Record) -> Run | None:
        if run := runs.get(record.submit):
            return run
        if len(runs) >= MOST_RUNS_OF_A_JOB:
            message = _("The job has more than %(limit)d runs.")
            raise SacctError(record.line, message % {"limit": MOST_RUNS_OF_A_JOB})
        return next((run for run in runs.values() if same_run(run, record)), None)

    def _add(self, record: Record) -> tuple[Any, ...]:
        """Charge a run that is new, and return its row."""
        ledger, start, end = self.ledger, record.start, record.start + record.elapsed
        account_id = ledger.account_ids.get(record.account) or self._add_account(record)
        gpus, cores, memory_mb, _billing = record.resources
        pieces = ledger.split(account_id, gpus, cores, memory_mb, start, end)
        self._note(record, account_id, gpus, pieces)
        hours = ledger.enter(account_id, record.user, pieces)
        self.report.rgu_hours += hours
        self.report.added_rgu_hours += hours
        if end > self.latest_end:
            self.latest_end = end
        return (
            self.cluster_id,
            record.job_id,
            record.submit,
            start,
            record.local_times,
            account_id,
            record.user,
            gpus,
            cores,
            memory_mb,
            record.elapsed,
            record.elapsed if pieces else 0,
        )

    def _add_account(self, record: Record) -> int:
        if len(self.ledger.account_ids) >= MOST_ACCOUNTS:
            message = _("The cluster would have more than %(limit)d accounts.")
            raise SacctError(record.line, message % {"limit": MOST_ACCOUNTS})
        return self.ledger.add_account(record.account)

    def _revisit(self, run: Run, record: Record) -> bool:
        """Take in a record of a known run. Returns whether it made the run longer."""
        shown = run.elapsed
        if 0 < run.id <= self.last_old_id:
            block, place = self.shown[run.id // BLOCK], run.id % BLOCK
            shown, block[place] = block[place], max(block[place], record.elapsed)
        pieces = self.ledger.pieces_of(run, shown, record.elapsed)
        if not shown:
            self._note(record, run.account_id, run.gpus, pieces)
        self.report.rgu_hours += worth(pieces)
        if record.elapsed <= run.elapsed:
            return False
        run.elapsed = record.elapsed
        self.latest_end = max(self.latest_end, run.start + run.elapsed)
        self.report.added_rgu_hours += self.ledger.charge(run)
        return True

    def _note(self, record: Record, account_id: int, gpus: str, pieces: Pieces) -> None:
        """Report on a run, the first time that the file shows it."""
        report = self.report
        report.runs += 1
        if self.ledger.counts_as[account_id] not in self.awarded_accounts:
            report.unknown_accounts[record.account] += 1
        if not pieces:
            for name in self.ledger.tariff.unknown_types(gpus):
                report.unknown_gpu_types[name] += 1
            if len(report.unknown_gpu_types) > MOST_UNKNOWN_TYPES:
                message = _("The file has more than %(limit)d unknown GPU types.")
                raise SacctError(record.line, message % {"limit": MOST_UNKNOWN_TYPES})
        elif (billing := record.resources.billing) is not None:
            _day, _hours, prices = pieces[0]
            rgu = sum([price.rgu for price in prices])
            report.billing_differs += abs(billing / BILLING_PER_RGU - rgu) > BILLING_TOLERANCE

    def _check_cluster(self, record: Record) -> None:
        """A name that the portal does not know is taken for this cluster's, and reported."""
        name, own = record.cluster, self.cluster.slug.lower()
        if self.cluster_name or (name != own and Cluster.objects.filter(slug__iexact=name).exists()):
            message = _("This job ran on %(found)s, and the file should hold those of %(wanted)s alone.")
            raise SacctError(record.line, message % {"found": name, "wanted": self.cluster_name or own})
        self.cluster_name = name
        self.report.other_cluster_name = "" if name == own else name
