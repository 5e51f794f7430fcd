"""A round's policy: its method, its curve from score to weight, its damping and its floor."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from itertools import pairwise
from operator import itemgetter
from typing import Any

from .errors import SnapshotError
from .fields import quote, read_amount, read_list, read_number, read_object

METHODS = ("scaled", "ranked")
MAX_POINTS = 1000

Curve = list[tuple[Decimal, Decimal]]
Number = Decimal | str | float

# The caller's decimal context must have no say in a result.
ARITHMETIC = Context(prec=34)


@dataclass(frozen=True)
class Policy:
    ranked: bool
    curve: Curve
    damping: float
    floor: int

    @property
    def cutoff(self) -> Decimal:
        return self.curve[0][0]


def check_policy(policy: dict[str, Any]) -> None:
    """Raise `SnapshotError` unless a snapshot could hold this policy.

    The error's code is method, curve_empty, curve_points, curve_scores, curve_weights, damping or
    floor; or invalid, when the policy is no object or has an unknown key.
    """
    read_policy(policy)


def weight_at(curve: Sequence[Sequence[Number]], score: Number) -> float:
    """The weight that a valid curve gives a score: 0 below the cut-off."""
    points = [(Decimal(str(x)), Decimal(str(y))) for x, y in curve]
    return interpolate(points, Decimal(str(score)))


def interpolate(curve: Curve, score: Decimal) -> float:
    passed = bisect_right(curve, score, key=itemgetter(0))
    if passed == 0:
        return 0.0
    if passed == len(curve):
        return float(curve[-1][1])
    (x0, y0), (x1, y1) = curve[passed - 1 : passed + 1]
    with localcontext(ARITHMETIC):
        return float(y0 + (y1 - y0) * (score - x0) / (x1 - x0))


def read_policy(value: object) -> Policy:
    policy = read_object(value, "policy", set(), {"method", "curve", "damping", "floor"})
    method = policy.get("method")
    if method not in METHODS:
        raise SnapshotError(f"policy: unknown method {quote(method)}; use 'scaled' or 'ranked'.", "method")
    curve = _read_curve(policy.get("curve", []))
    damping = read_number(policy.get("damping", "0"), "policy: damping", "damping")
    if not 0 <= damping <= 1:
        raise SnapshotError(f"policy: damping must be from 0 to 1, not {damping}.", "damping")
    floor = read_amount(policy.get("floor", "0"), "policy: floor", "floor")
    if method == "ranked":
        return Policy(ranked=True, curve=curve, damping=0.0, floor=0)
    return Policy(ranked=False, curve=curve, damping=float(damping), floor=floor)


def _read_curve(value: object) -> Curve:
    points = read_list(value, "policy: curve", MAX_POINTS, "curve_points")
    if not points:
        raise SnapshotError("policy: the curve is empty; it needs at least one point.", "curve_empty")
    curve = [_read_point(point, f"policy: curve point {n}") for n, point in enumerate(points, 1)]
    for n, ((x0, y0), (x1, y1)) in enumerate(pairwise(curve), 2):
        if x1 <= x0:
            raise SnapshotError(
                f"policy: curve point {n}: scores must rise, but {x1} follows {x0}.", "curve_scores"
            )
        if y1 < y0:
            raise SnapshotError(
                f"policy: curve point {n}: weights must not fall, but {y1} follows {y0}.", "curve_weights"
            )
    return curve


def _read_point(point: object, name: str) -> tuple[Decimal, Decimal]:
    if not isinstance(point, list | tuple) or len(point) != 2:
        raise SnapshotError(f"{name} must be a score and a weight, not {quote(point)}.", "curve_points")
    score = read_number(point[0], f"{name}: score", "curve_scores")
    weight = read_number(point[1], f"{name}: weight", "curve_weights")
    if weight <= 0:
        raise SnapshotError(f"{name}: weight must be positive, not {weight}.", "curve_weights")
    return score, weight
