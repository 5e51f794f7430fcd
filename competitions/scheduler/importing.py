"""Stores a file's runs, once each, and charges what is new in them."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from itertools import islice

from django.db.models import Max
from django.utils.translation import gettext as _

from competitions.scheduler import bulk
from competitions.scheduler.ledger import QUARTER, RUN_COLUMNS, Ledger, Run, new_run_values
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
        self.latest_instant = 0
        self.cluster_name = ""
        self.last_old_id = JobRun.objects.aggregate(last=Max("id"))["last"] or 0
        # The seconds that this file has shown of each run stored before it, by id, at four bytes a run.
        self.shown: dict[int, array[int]] = defaultdict(lambda: array("i", [0]) * BLOCK)

    @collector_paused()
    def read(self, reader: Reader, progress: Callable[[int], None]) -> Report:
        records = iter(reader)
        while batch := list(islice(records, BATCH)):
            self._store(batch)
            progress(reader.rows)
        self.report.rows = reader.rows
        return self.report

    def _store(self, batch: list[Record]) -> None:
        known = self._stored_runs([record.job_id for record in batch])
        new, longer = [], {}
        for record in batch:
            if record.cluster and record.cluster != self.cluster_name:
                self._check_cluster(record)
            runs = known[record.job_id]
            if not (runs and (run := self._match(runs, record))):
                runs[record.submit] = run = self._new_run(record)
                new.append(run)
            if self._count(run, record) and run.id:
                longer[run.id] = run
        bulk.insert(JobRun, RUN_COLUMNS[:-1], map(new_run_values, new))
        bulk.update(JobRun, ["elapsed", "charged"], ((r.elapsed, r.charged, r.id) for r in longer.values()))
        self.report.new_runs += len(new)
        self.report.updated_runs += sum(pk <= self.last_old_id for pk in longer)

    def _stored_runs(self, ids: list[int]) -> dict[int, dict[int, Run]]:
        """By job id, then by time of submission."""
        rows = JobRun.objects.filter(
            cluster=self.cluster, job_id__range=(min(ids), max(ids)), job_id__in=bulk.among(ids)
        )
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

    def _new_run(self, record: Record) -> Run:
        accounts = self.ledger.account_ids
        if record.account not in accounts and len(accounts) >= MOST_ACCOUNTS:
            message = _("The cluster would have more than %(limit)d accounts.")
            raise SacctError(record.line, message % {"limit": MOST_ACCOUNTS})
        account = accounts.get(record.account) or self.ledger.add_account(record.account)
        gpus, cores, memory_mb, _billing = record.resources
        return Run(
            self.cluster_id,
            record.job_id,
            record.submit,
            record.start,
            record.local_times,
            account,
            record.user,
            gpus,
            cores,
            memory_mb,
            0,
        )

    def _count(self, run: Run, record: Record) -> bool:
        """Add a record to the report and the ledger. Returns whether it made the run longer."""
        report, shown, charged = self.report, run.elapsed, run.charged
        if 0 < run.id <= self.last_old_id:
            block, place = self.shown[run.id // BLOCK], run.id % BLOCK
            shown, block[place] = block[place], max(block[place], record.elapsed)
        if not shown:
            self._note(run, record)
        if record.elapsed <= run.elapsed:
            report.rgu_hours += self.ledger.value(run, shown, record.elapsed)
            return False
        run.elapsed = record.elapsed
        if (last := run.start + run.elapsed - 1) > self.latest_instant:
            self.latest_instant = last
        added = self.ledger.charge(run)
        report.added_rgu_hours += added
        report.rgu_hours += added if shown == charged else self.ledger.value(run, shown, run.elapsed)
        return True

    def _note(self, run: Run, record: Record) -> None:
        """Report on a run, the first time that the file shows it."""
        report, ledger, tariff = self.report, self.ledger, self.ledger.tariff
        report.runs += 1
        account = ledger.counts_as[run.account_id]
        if account not in self.awarded_accounts:
            report.unknown_accounts[record.account] += 1
        round_id = tariff.round_in_force(ledger.day_of(run.start // QUARTER)[0], account)
        prices = tariff.prices(round_id, run.gpus, run.cores, run.memory_mb)
        if not prices:
            for name in tariff.unknown_types(run.gpus):
                report.unknown_gpu_types[name] += 1
            if len(report.unknown_gpu_types) > MOST_UNKNOWN_TYPES:
                message = _("The file has more than %(limit)d unknown GPU types.")
                raise SacctError(record.line, message % {"limit": MOST_UNKNOWN_TYPES})
        elif (billing := record.resources.billing) is not None:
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
