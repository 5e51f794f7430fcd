"""Taking in job records, and mapping what they name. A user of `None` is the command line."""

from collections.abc import Callable
from datetime import tzinfo
from typing import IO

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.base.refusals import Invalid, require
from competitions.journal.audit import Action
from competitions.people.models import User
from competitions.scheduler import bulk
from competitions.scheduler.importing import BATCH, Importer
from competitions.scheduler.ledger import QUARTER, RUN_COLUMNS, Ledger, Run
from competitions.scheduler.models import DailyUse, GpuAlias, JobRun, MonthlyUse, SeenAccount
from competitions.scheduler.policies import may_operate
from competitions.scheduler.reports import Report
from competitions.scheduler.sacct import GPU, Reader, SacctError
from competitions.scheduler.selectors.overview import awarded_accounts
from competitions.scheduler.services.clusters import locked_setup
from gpus.models import Cluster, GpuType

#: For the admin and the API, which answer in one request. The command has no limit.
MOST_UPLOAD_MEGABYTES = 50
LARGE_IMPORT = 50_000

IMPORTED = Action("usage.imported", gettext_lazy("Usage imported"))
RECHARGED = Action("usage.recharged", gettext_lazy("Usage charged again"))
ACCOUNT_MAPPED = Action("usage.account_mapped", gettext_lazy("Slurm account mapped"))
GPU_MAPPED = Action("usage.gpu_mapped", gettext_lazy("Slurm GPU type mapped"))


def check_upload_size(size: int) -> None:
    if size > MOST_UPLOAD_MEGABYTES * 2**20:
        message = _("The file is over %(limit)d MB. Send it in parts, or use the import_usage command.")
        raise Invalid("file_too_large", message % {"limit": MOST_UPLOAD_MEGABYTES}, "file")


@transaction.atomic
def import_usage(
    user: User | None,
    cluster: Cluster,
    file: IO[bytes],
    *,
    dry_run: bool = False,
    zone: tzinfo | None = None,
    progress: Callable[[int], None] = lambda rows: None,
) -> Report:
    """Take in the whole of a sacct file, or none of it. `zone` is that of times that name none."""
    require(may_operate(user, cluster) if user else None)
    setup = locked_setup(cluster)
    ledger = Ledger(setup.cluster)
    importer = Importer(ledger, awarded_accounts())
    waiting = _charge_stored_runs(ledger)
    try:
        report = importer.read(Reader(file, zone or ledger.zone), progress)
    except SacctError as error:
        raise Invalid("malformed_file", str(error), "file") from error
    report.added_rgu_hours += waiting
    if dry_run:
        transaction.set_rollback(True)
        return report
    ledger.write()
    setup.usage_received_at = timezone.now()
    if importer.latest_end:
        latest = ledger.day_of(min(importer.latest_end - 1, int(timezone.now().timestamp())) // QUARTER)[0]
        setup.usage_through = max(latest, setup.usage_through or latest)
        IMPORTED.record(
            user, cluster=cluster.slug, new_runs=report.new_runs, updated_runs=report.updated_runs
        )
    setup.save(update_fields=["usage_received_at", "usage_through"])
    if report.new_runs > LARGE_IMPORT:
        bulk.refresh_statistics(JobRun, DailyUse, MonthlyUse, SeenAccount)
    return report


@transaction.atomic
def map_gpu_type(user: User, cluster: Cluster, *, name: str, gpu_type: GpuType) -> float:
    """Say what a Slurm type is, and charge the runs that waited for it. Returns their RGU-hours."""
    require(may_operate(user, cluster))
    cluster, name = locked_setup(cluster).cluster, name.lower()
    if name and not GPU.fullmatch(f"gres/gpu:{name}"):
        raise Invalid("not_a_slurm_type", _("Give the type as sacct prints it, such as h100."), "name")
    if not cluster.pools.filter(gpu_type=gpu_type.whole_id).exists():
        raise Invalid("gpu_not_in_cluster", _("Choose a GPU of one of this cluster’s pools."), "gpu_type")
    GpuAlias.objects.update_or_create(cluster=cluster, name=name, defaults={"gpu_type": gpu_type})
    ledger = Ledger(cluster)
    if ledger.tariff.gpu_types[name] != gpu_type:
        message = _("The catalogue already gives this name to %(gpu)s.")
        raise Invalid("name_in_catalogue", message % {"gpu": ledger.tariff.gpu_types[name]}, "name")
    charged = _charge_stored_runs(ledger)
    ledger.write()
    GPU_MAPPED.record(user, cluster=cluster.slug, name=name, gpu_type=gpu_type.name)
    return charged


@transaction.atomic
def map_account(user: User, cluster: Cluster, *, name: str, counts_as: str) -> SeenAccount:
    """Count an account's use, past and future, towards an awarded one. Empty `counts_as` undoes that."""
    require(may_operate(user, cluster))
    locked_setup(cluster)
    name, counts_as, awarded = name.lower(), counts_as.lower(), awarded_accounts()
    account = SeenAccount.objects.filter(cluster=cluster, name=name).first()
    if account is None:
        raise Invalid("account_not_seen", _("No job record of this cluster names this account."), "name")
    if counts_as and name in awarded:
        raise Invalid("account_has_award", _("This account has an award of its own."), "name")
    if counts_as and counts_as not in awarded:
        raise Invalid("account_has_no_award", _("No published award goes to this account."), "counts_as")
    account.counts_as = counts_as or name
    account.save()
    ACCOUNT_MAPPED.record(user, cluster=cluster.slug, name=name, counts_as=account.counts_as)
    return account


@transaction.atomic
def recharge_usage(user: User | None, cluster: Cluster) -> float:
    """Work out every charge again, after a bundle, a mapping or the time zone was put right."""
    require(may_operate(user, cluster) if user else None)
    ledger = Ledger(locked_setup(cluster).cluster)
    for table in (DailyUse, MonthlyUse):
        table.objects.filter(account__in=SeenAccount.objects.filter(cluster=cluster)).delete()
    total = _charge_stored_runs(ledger, afresh=True)
    ledger.write()
    RECHARGED.record(user, cluster=cluster.slug)
    return total


def _charge_stored_runs(ledger: Ledger, *, afresh: bool = False) -> float:
    """Charge the runs that wait on a GPU type that is now known or, `afresh`, all of them."""
    rows = JobRun.objects.filter(cluster=ledger.cluster).order_by("id")
    if not afresh:
        rows = rows.filter(charged__lt=F("elapsed"))
        kinds = rows.order_by().values_list("gpus", flat=True).distinct()
        rows = rows.filter(gpus__in=[gpus for gpus in kinds if not ledger.tariff.unknown_types(gpus)])
    total, last = 0.0, 0
    while runs := [Run(*row) for row in rows.filter(id__gt=last).values_list(*RUN_COLUMNS)[:BATCH]]:
        changed = []
        for run in runs:
            before, run.charged = run.charged, 0 if afresh else run.charged
            total += ledger.charge(run)
            if run.charged != before:
                changed.append((run.charged, run.id))
        bulk.update(JobRun, ["charged"], changed)
        last = runs[-1].id
    return total
