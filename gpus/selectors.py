"""Reads of the catalogue. It is public, so none of them takes a user."""

from dataclasses import dataclass
from decimal import Decimal

from gpus import rgu
from gpus.models import Availability, Formula, GpuType


@dataclass(frozen=True)
class Rating:
    """What a GPU model or MIG instance is worth, with the working."""

    gpu: GpuType
    scores: rgu.Figures | None = None
    computed: Decimal | None = None

    @property
    def rgu(self) -> Decimal | None:
        """The prevailing value. One that rounds to zero is none: that GPU would be free."""
        return self.gpu.published_rgu or self.computed or None

    @property
    def differs(self) -> bool:
        published = self.gpu.published_rgu
        return published is not None and self.computed is not None and published != self.computed

    @property
    def watts_per_rgu(self) -> Decimal | None:
        return self.gpu.watts / self.rgu if self.gpu.watts and self.rgu else None

    @property
    def price_per_rgu(self) -> Decimal | None:
        return self.gpu.price / self.rgu if self.gpu.price and self.rgu else None

    @property
    def price_per_gflops(self) -> Decimal | None:
        price, tflops = self.gpu.price, self.gpu.fp32_tflops
        return price / (tflops * 1000) if price and tflops else None


def rate(gpu: GpuType, formula: Formula) -> Rating:
    """Rate one GPU. This makes no query if a MIG instance comes with its parent."""
    if gpu.parent is not None:
        whole = rate(gpu.parent, formula).rgu
        if not (whole and gpu.compute_slices and gpu.of_slices and gpu.memory_gb and gpu.parent.memory_gb):
            return Rating(gpu)
        value = rgu.mig_rgu(whole, gpu.compute_slices, gpu.of_slices, gpu.memory_gb, gpu.parent.memory_gb)
        return Rating(gpu, computed=value)
    own, reference = gpu.figures, formula.reference_figures
    if own is None or reference is None:
        return Rating(gpu)
    scores = rgu.scores(own, reference)
    return Rating(gpu, scores, rgu.computed_rgu(scores, formula.coefficients))


def ratings(formula: Formula | None = None) -> dict[int, Rating]:
    """Every GPU model and MIG instance, rated, by id and in order of name. Two queries."""
    formula = formula or Formula.current()
    return {gpu.pk: rate(gpu, formula) for gpu in GpuType.objects.select_related("parent")}


def rgu_by_type() -> dict[int, Decimal | None]:
    """The prevailing RGU of every GPU model and MIG instance, by id. Two queries."""
    return {pk: rating.rgu for pk, rating in ratings().items()}


def not_allocatable(year: int) -> set[int]:
    """The ids of the models that are recorded as not allocatable in that year."""
    return set(
        Availability.objects.filter(year=year, allocatable=False).values_list("gpu_type_id", flat=True)
    )
