"""Choose reviewers for applications.

Three aims, each of which wins over all those after it:

1. Cover as many reviews as possible, giving every application a first reviewer before any gets a second.
2. Keep loads even: the least sum of squared loads.
3. Get the best total match of expertise.

This is a minimum-cost flow, so the vertices of its linear program are whole assignments. Most of the
application-reviewer pairs are never worth using. HiGHS starts from a few, and is given more until its dual
values prove that none of the rest could improve the answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray

BARRED = -1
BEST_MATCH = 100
MAX_PAIRS = 50_000_000

_FIRST_CANDIDATES = 5  # for each application, beyond the number that it needs
_BLUR = 2  # in points of match
_SCALINGS = 40
_BLOCK = 500_000  # pairs priced at a time, which bounds memory
_PRIMAL = 4

Pair = tuple[int, int]


class TooLarge(ValueError):
    """There are more than MAX_PAIRS application-reviewer pairs."""


@dataclass(frozen=True)
class Assignment:
    pairs: list[Pair]
    """The new (application, reviewer) pairs."""
    match: int
    loads: list[int]


def assign(
    match: ArrayLike,
    wanted: Sequence[int],
    limits: Sequence[int],
    covered: Sequence[int] = (),
    loads: Sequence[int] = (),
) -> Assignment:
    """Return the best additions to the existing assignments.

    `match[application][reviewer]` is a whole number from 0 to BEST_MATCH, or BARRED for a conflict or an
    existing assignment. Each application is `wanted` to have so many reviews and has `covered` already.
    Each reviewer may go from their present `loads` up to their `limits`.
    """
    if len(wanted) * len(limits) > MAX_PAIRS:
        raise TooLarge(f"{len(wanted)} applications and {len(limits)} reviewers are too many at once")
    given = np.asarray(match).reshape(len(wanted), len(limits))
    if given.size and (given.dtype.kind != "i" or given.min() < BARRED or given.max() > BEST_MATCH):
        raise ValueError(f"A match is a whole number from 0 to {BEST_MATCH}, or {BARRED} for a barred pair")
    matches = given.astype(np.int8)
    cover = np.array(covered or [0] * len(wanted), dtype=int)
    load = np.array(loads or [0] * len(limits), dtype=int)
    needs = np.maximum(np.array(wanted, dtype=int) - cover, 0)
    room = np.maximum(np.array(limits, dtype=int) - load, 0)
    matches[needs == 0] = BARRED
    matches[:, room == 0] = BARRED

    pairs = _Flow(matches, cover, needs, load, room).solve() if (matches != BARRED).any() else []
    for _application, reviewer in pairs:
        load[reviewer] += 1
    return Assignment(
        pairs=pairs,
        match=sum(int(matches[pair]) for pair in pairs),
        loads=load.tolist(),
    )


class _Flow:
    """One row for each application and each reviewer; columns are pairs, unfilled reviews and load steps."""

    def __init__(self, matches: NDArray, covered: NDArray, needs: NDArray, loads: NDArray, room: NDArray):
        self.unused = matches.copy()
        self.needs, self.loads = needs, loads
        self.room = np.minimum(room, (matches != BARRED).sum(axis=0))
        self.steps = np.zeros_like(room)
        self.size = len(needs)
        self.height = max(_BLOCK // len(room), 1)
        self.noise = np.random.default_rng(0)
        self.pairs: list[NDArray] = []
        # Any improvement is a cycle that meets each reviewer at most once, and changes at most two loads.
        # These weights therefore rank the three aims strictly.
        self.step_cost = int(matches.max()) * min(matches.shape) + 1
        gap_cost = self.step_cost * (int((loads + self.room).max()) + 2)

        self.highs = highspy.Highs()
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("solver", "ipm")  # with crossover, so it ends on a vertex
        self.highs.setOptionValue("presolve", "off")
        totals = np.concatenate([needs, np.zeros_like(room)]).astype(float)
        nothing = np.zeros(0, dtype=np.int32)
        self.highs.addRows(len(totals), totals, totals, 0, nothing, nothing, np.zeros(0))
        applications, nth = _expand(needs)
        urgency = (covered + needs).max() - covered[applications] - nth
        self._add_columns(urgency * gap_cost, applications[:, None], 1)

    def solve(self) -> list[Pair]:
        shares = self._even_shares()
        self._add_steps(shares + 1)
        self._add_first_pairs(shares)
        while True:
            self.highs.run()
            if (status := self.highs.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
                raise RuntimeError(f"HiGHS stopped with {self.highs.modelStatusToString(status)}")
            # New columns leave the last answer feasible, which suits the primal simplex method.
            self.highs.setOptionValue("solver", "simplex")
            self.highs.setOptionValue("simplex_strategy", _PRIMAL)
            solution = self.highs.getSolution()
            duals = np.rint(solution.row_dual)
            by_application, by_reviewer = duals[: self.size], duals[self.size :]
            wants_more = (self.loads + self.steps + 1) * self.step_cost + by_reviewer < 0
            added = self._add_steps(wants_more * (self.steps + 1))
            if not added + self._add_gainful_pairs(by_application, by_reviewer):
                columns, applications, reviewers = np.concatenate(self.pairs, axis=1)
                chosen = np.array(solution.col_value)[columns] > 0.5
                return sorted(zip(applications[chosen].tolist(), reviewers[chosen].tolist(), strict=True))

    def _even_shares(self) -> NDArray:
        """What each reviewer would take if any of them could review anything."""
        for level in range(1, int((self.loads + self.room).max()) + 1):
            shares = np.clip(level - self.loads, 0, self.room)
            if shares.sum() >= self.needs.sum():
                break
        return shares

    def _add_first_pairs(self, shares: NDArray) -> None:
        """Draw candidates from a blurred assignment, found by scaling odds. Only speed rests on this."""
        wanted = self.needs.astype(np.float32) + 1e-3
        offered = shares.astype(np.float32) + 1e-3
        offered *= wanted.sum() / offered.sum()
        odds = np.exp((self.unused - self.unused.max(axis=1, keepdims=True)) / np.float32(_BLUR))
        odds *= self.unused != BARRED
        for _ in range(_SCALINGS):
            odds *= np.clip(wanted / ((odds / (1 + odds)).sum(axis=1) + 1e-9), 1e-2, 1e2)[:, None]
            odds *= np.clip(offered / ((odds / (1 + odds)).sum(axis=0) + 1e-9), 1e-2, 1e2)
            np.minimum(odds, 1e30, out=odds)
        for top in range(0, self.size, self.height):
            block = odds[top : top + self.height]
            block = block / self.noise.exponential(size=block.shape)
            self._add_pairs(top, _largest(block, self.needs.max() + _FIRST_CANDIDATES) & (block > 0))

    def _add_steps(self, counts: NDArray) -> int:
        """Let reviewers take more. Each further review costs more than the last, which evens the loads."""
        counts = np.minimum(counts, self.room - self.steps)
        reviewers, nth = _expand(counts)
        costs = ((self.loads + self.steps)[reviewers] + nth + 1) * self.step_cost
        self._add_columns(costs, self.size + reviewers[:, None], -1)
        self.steps += counts
        return len(reviewers)

    def _add_gainful_pairs(self, by_application: NDArray, by_reviewer: NDArray) -> int:
        """Add each application's and reviewer's most gainful unused pairs, at these dual values."""
        added, most = 0, self.needs.max()
        for top in range(0, self.size, self.height):
            block = self.unused[top : top + self.height]
            gain = block + by_application[top : top + self.height, None] + by_reviewer
            gain[block == BARRED] = 0
            # Ties are common. Breaking them by position would offer everyone the same few reviewers.
            gain += self.noise.random(gain.shape) / 2
            best = _largest(gain, most) | _largest(gain.T, most * len(block) // len(by_reviewer) + 1).T
            added += self._add_pairs(top, best & (gain >= 1))
        return added

    def _add_pairs(self, top: int, chosen: NDArray) -> int:
        rows, reviewers = np.nonzero(chosen)
        rows += top
        self.pairs.append(np.stack([self.highs.getNumCol() + np.arange(len(rows)), rows, reviewers]))
        self._add_columns(-self.unused[rows, reviewers], np.stack([rows, self.size + reviewers], axis=1), 1)
        self.unused[rows, reviewers] = BARRED
        return len(rows)

    def _add_columns(self, costs: NDArray, rows: NDArray, value: int) -> None:
        count, height = rows.shape
        self.highs.addCols(
            count,
            costs.astype(float),
            np.zeros(count),
            np.ones(count),
            rows.size,
            np.arange(count, dtype=np.int32) * height,
            rows.ravel().astype(np.int32),
            np.full(rows.size, float(value)),
        )


def _expand(counts: NDArray) -> tuple[NDArray, NDArray]:
    """[2, 0, 1] gives the owners [0, 0, 2] and their positions [0, 1, 0]."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _largest(values: NDArray, count: int) -> NDArray:
    """Mark the `count` largest values of each row."""
    count = min(count, values.shape[1])
    return values >= np.partition(values, -count, axis=1)[:, -count, None]
