"""The arithmetic of Reference GPU Units (RGU). Nothing here touches the database."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import NamedTuple

HOURS_PER_YEAR = 8760


class Figures(NamedTuple):
    """Three numbers, one for each term of the formula: specifications, scores or coefficients."""

    fp32: Decimal
    fp16: Decimal
    memory: Decimal


DEFAULT_COEFFICIENTS = Figures(Decimal("1.6"), Decimal("1.6"), Decimal("0.8"))
DEFAULT_REFERENCE_NAME = "A100-40gb"
DEFAULT_REFERENCE = Figures(Decimal("19.5"), Decimal(312), Decimal(40))


def figures(
    fp32_tflops: Decimal | None, fp16_tensor_tflops: Decimal | None, memory_gb: Decimal | None
) -> Figures | None:
    """What the formula needs of a GPU, if known. Without tensor cores, FP32 stands in for FP16."""
    if not fp32_tflops or not memory_gb:
        return None
    return Figures(fp32_tflops, fp16_tensor_tflops or fp32_tflops, memory_gb)


def scores(gpu: Figures, reference: Figures = DEFAULT_REFERENCE) -> Figures:
    """Each figure divided by the reference GPU's, unrounded."""
    return Figures(*(own / theirs for own, theirs in zip(gpu, reference, strict=True)))


def terms(gpu_scores: Figures, coefficients: Figures = DEFAULT_COEFFICIENTS) -> Figures:
    """What each score adds to the RGU, unrounded."""
    return Figures(*(score * weight for score, weight in zip(gpu_scores, coefficients, strict=True)))


def computed_rgu(gpu_scores: Figures, coefficients: Figures = DEFAULT_COEFFICIENTS) -> Decimal:
    """The weighted sum of the scores, to one decimal."""
    return sum(terms(gpu_scores, coefficients), Decimal(0)).quantize(Decimal("0.1"), ROUND_HALF_UP)


def mig_rgu(
    parent_rgu: Decimal, compute_slices: int, of_slices: int, memory_gb: Decimal, parent_memory_gb: Decimal
) -> Decimal:
    """The parent's RGU times the larger of the instance's two shares of it, rounded down to 0.01."""
    # Multiplying first keeps a result that is exactly on a hundredth from falling just below it.
    value = max(parent_rgu * compute_slices / of_slices, parent_rgu * memory_gb / parent_memory_gb)
    return value.quantize(Decimal("0.01"), ROUND_DOWN)


def rgu_years(gpu_years: Decimal, rgu: Decimal) -> Decimal:
    """The size of a request, unrounded."""
    return gpu_years * rgu


def gpu_years(amount: Decimal, rgu: Decimal) -> Decimal:
    """How long one GPU worth `rgu` takes to spend `amount` RGU-years, unrounded."""
    return amount / rgu


def convert(amount: Decimal, from_rgu: Decimal, to_rgu: Decimal) -> Decimal:
    """The GPUs (or GPU-years) of one model that are worth `amount` of another, unrounded."""
    return gpu_years(rgu_years(amount, from_rgu), to_rgu)


@dataclass(frozen=True)
class Bundle:
    """The cores and memory that come with `rgu` worth of GPU at no extra charge."""

    rgu: Decimal
    cores: Decimal
    memory_gb: Decimal

    @property
    def cores_per_rgu(self) -> Decimal:
        return self.cores / self.rgu

    @property
    def memory_gb_per_rgu(self) -> Decimal:
        return self.memory_gb / self.rgu


def bundle_charge(gpu_rgu: Decimal, cores: Decimal, memory_gb: Decimal, bundle: Bundle) -> Decimal:
    """The RGU charged for a job whose GPUs add up to `gpu_rgu`: the largest of its parts, unrounded."""
    return max(gpu_rgu, cores * bundle.rgu / bundle.cores, memory_gb * bundle.rgu / bundle.memory_gb)
