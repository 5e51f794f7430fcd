"""Load the facts that ship in `gpus/data/`."""

import csv
from collections import Counter
from importlib.resources import files

from django.db import transaction

from gpus.models import Availability, Cluster, Formula, GpuType, Pool
from gpus.rgu import DEFAULT_REFERENCE_NAME


def shipped_rows(name: str) -> list[dict[str, str]]:
    """The rows of a shipped file, without their empty cells."""
    text = files("gpus").joinpath("data", name).read_text(encoding="utf-8")
    return [{key: cell for key, cell in row.items() if cell} for row in csv.DictReader(text.splitlines())]


@transaction.atomic
def load_catalogue(*, clusters: bool = True) -> Counter[str]:
    """Add what the site lacks, and change nothing that it has. Return the rows added, by kind."""
    added: Counter[str] = Counter()
    gpus: dict[str, GpuType] = {}
    for kind, file in (("gpu_types", "gpu-types.csv"), ("mig_profiles", "mig-profiles.csv")):
        for row in shipped_rows(file):
            fields = {**row, "parent": gpus.get(row.get("parent", ""))}
            gpus[row["name"]], new = GpuType.objects.get_or_create(name__iexact=row["name"], defaults=fields)
            added[kind] += new
    added["availabilities"] = _load_availability(gpus)
    reference = gpus[DEFAULT_REFERENCE_NAME]
    Formula.objects.get_or_create(pk=1, defaults={"reference": reference if reference.figures else None})
    added["clusters"] = _load_clusters(gpus) if clusters else 0
    return added


def _load_availability(gpus: dict[str, GpuType]) -> int:
    added = 0
    for row in shipped_rows("gpu-table-2024.csv"):
        for year in (2024, 2025):
            allocatable = {"yes": True, "no": False}.get(row.get(f"allocatable_{year}", ""))
            added += Availability.objects.get_or_create(
                gpu_type=gpus[row["name"]],
                year=year,
                defaults={"available": row[f"available_{year}"], "allocatable": allocatable},
            )[1]
    return added


def _load_clusters(gpus: dict[str, GpuType]) -> int:
    added = 0
    for row in shipped_rows("clusters.csv"):
        slug = row.pop("cluster")
        cluster, new = Cluster.objects.get_or_create(
            slug=slug, defaults={"name": slug.title(), "max_job_hours": row.pop("max_job_hours", None)}
        )
        if new:
            fields = {**row, "gpu_type": gpus[row["gpu_type"]], "offers_mig": row["offers_mig"] == "yes"}
            cluster.default_pool = Pool.objects.create(cluster=cluster, **fields)
            cluster.save(update_fields=["default_pool"])
            added += 1
    return added
