"""The slurm.conf lines that make Slurm bill a job as the portal charges it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal

#: Slurm cuts `billing=` to a whole number, so it counts thousandths of an RGU.
BILLING_PER_RGU = 1000


@dataclass(frozen=True)
class Weights:
    """What one core, one GiB and one GPU of each Slurm type are worth on a partition, in RGU."""

    partition: str
    core: Decimal
    gibibyte: Decimal
    gpus: Mapping[str, Decimal]


def slurm_conf_lines(partitions: Sequence[Weights]) -> list[str]:
    # A type that is not tracked is billed nothing.
    tracked = ["gres/gpu", *sorted({_tres(name) for each in partitions for name in each.gpus if name})]
    return [
        f"AccountingStorageTRES={','.join(tracked)}",
        "PriorityFlags=MAX_TRES",
        *(f'PartitionName={each.partition} TRESBillingWeights="{_weights(each)}"' for each in partitions),
    ]


def _tres(slurm_type: str) -> str:
    return f"gres/gpu:{slurm_type}" if slurm_type else "gres/gpu"


def _weights(weights: Weights) -> str:
    parts = [f"CPU={_billing(weights.core)}", f"Mem={_billing(weights.gibibyte)}G"]
    parts += [
        f"{_tres(name).replace('gres', 'GRES', 1)}={_billing(rgu)}" for name, rgu in weights.gpus.items()
    ]
    return ",".join(parts)


def _billing(rgu: Decimal) -> str:
    # Rounded up, because Slurm rounds the product down: two whole bundles must not bill 24399.
    weight = (rgu * BILLING_PER_RGU).quantize(Decimal("0.000001"), ROUND_CEILING)
    return f"{weight.normalize():f}"
