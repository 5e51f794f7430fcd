"""What each claim would hold as the level rises, if capacity were no object.

A claim has two events: it starts to rise (from zero, from its floor amount, or by joining at its
minimum), and it finishes at its request. The events of all claims are put in one order. Under
`ranked` that order goes score by score, and the level begins again at zero for each.

Holdings are whole numbers of a unit far finer than a hundredth, so that sums and capacity tests are
exact. Floating point enters only in `level × slope`, which is always taken a shade low: an exact fit
then fits, and `round_down` gives the shade back.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .network import Integers

Floats = NDArray[np.float64]

SAME_LEVEL = 1e-12  # Relative.
SHADE = 1e-14  # Relative: more than the error in any product of a level and a slope.
ON_A_HUNDREDTH = 1e-6  # In hundredths.
MAX_UNITS = 2**62


def units_per_hundredth(total_requested: int) -> int:
    """The finest unit in which no sum of holdings can overflow."""
    return MAX_UNITS >> total_requested.bit_length()


def to_units(amounts: Floats) -> Integers:
    return np.minimum(amounts * (1 - SHADE), MAX_UNITS).astype(np.int64)


def round_down(held: Integers, unit: int) -> Integers:
    """Units to hundredths. The allowances come to under a hundredth in all, so cannot overfill a pool."""
    allowance = min(ON_A_HUNDREDTH, 0.25 / max(len(held), 1)) * unit + 2 * SHADE * held
    return (held + np.ceil(allowance).astype(np.int64)) // unit


class Moment(NamedTuple):
    events: int  # How many have happened.
    level: float


@dataclass
class Courses:
    """The course of each of some claims: `floor` until `start`, `requested` after `finish`."""

    floor: Integers
    least: Integers  # Once started: the floor amount or the minimum.
    requested: Integers
    slope: Floats  # rate × requested
    start: Integers
    finish: Integers

    def __getitem__(self, claims: Integers) -> "Courses":
        return Courses(*(column[claims] for column in vars(self).values()))

    def held_at(self, moment: Moment) -> Integers:
        rising = np.minimum(np.maximum(to_units(moment.level * self.slope), self.least), self.requested)
        started = np.where(self.finish < moment.events, self.requested, rising)
        return np.where(self.start < moment.events, started, self.floor)


class Timeline:
    def __init__(
        self,
        requested: Integers,
        floor: Integers,
        minimum: Integers,
        rate: Floats,
        rank: Integers,
        ranked: bool,
    ) -> None:
        """Claims come in order of id, and `rank` is 0 for the highest score.

        A claim has a floor amount or a minimum, not both.
        """
        count = len(requested)
        slope = rate * requested
        least = np.maximum(floor, minimum)
        starts, finishes = least / slope, requested / slope
        self.joins = minimum > 0
        starts[self.joins] = _merge_close(starts[self.joins])

        # At one level, starts come first, by score and then by id: the sort is stable.
        by_merit = np.argsort(rank, kind="stable")
        levels = np.concatenate([starts[by_merit], finishes[by_merit]])
        claims = np.tile(by_merit, 2)
        order = np.lexsort((levels, rank[claims]) if ranked else (levels,))
        self.levels, self.claims = levels[order], claims[order]

        start, finish = np.empty((2, count), np.int64)
        is_start = order < count
        start[self.claims[is_start]] = np.flatnonzero(is_start)
        finish[self.claims[~is_start]] = np.flatnonzero(~is_start)
        self.courses = Courses(floor, least, requested, slope, start, finish)
        self.end = Moment(2 * count, 0.0)

    def before(self, event: int) -> Moment:
        return Moment(event, self.levels[event])

    def after(self, event: int) -> Moment:
        return Moment(event + 1, self.levels[event])

    def is_join(self, event: int) -> bool:
        claim = self.claims[event]
        return bool(self.joins[claim] and self.courses.start[claim] == event)


def _merge_close(levels: Floats) -> Floats:
    """Make levels equal where only rounding error tells them apart, by lowering them."""
    distinct, which = np.unique(levels, return_inverse=True)
    apart = np.diff(distinct, prepend=0) > SAME_LEVEL * distinct
    return np.maximum.accumulate(np.where(apart, distinct, 0))[which]
