"""The rule from end to end, and the result document with its explanations."""

from decimal import Decimal
from functools import cache
from typing import Any

import numpy as np

from .errors import DoesNotFit
from .fields import write_amount, write_factor
from .filling import Filling
from .network import Integers
from .placement import place
from .policy import interpolate
from .snapshot import FORMAT, Snapshot
from .timeline import Timeline, round_down, to_units, units_per_hundredth

Award = dict[str, Any]


def solve(snapshot: Snapshot) -> dict[str, Any]:
    capacity = _capacity_left(snapshot)
    contest = _Contest(snapshot)
    filling = contest.fill(capacity)
    amounts = round_down(filling.held, contest.unit)

    awards: list[Award] = [
        {"id": claim_id, "awarded": "0.00", "outcome": "below_cutoff", "placed": {}}
        for claim_id in snapshot.ids
    ]
    for claim, fixed in snapshot.fixed.items():
        placed = {snapshot.pools[pool]: write_amount(amount) for pool, amount in fixed.items()}
        awards[claim].update(awarded=write_amount(sum(fixed.values())), outcome="fixed", placed=placed)
    contenders = [awards[claim] for claim in contest.claims.tolist()]
    _write_outcomes(contenders, contest, filling, amounts)
    if not snapshot.policy.ranked:
        _write_rates(contenders, contest)
    _write_places(contenders, contest, amounts, capacity)
    return {"format": FORMAT, "awards": awards}


def _capacity_left(snapshot: Snapshot) -> list[int]:
    """Step 1. Capacity beyond all that is requested is dropped, which keeps the numbers in range."""
    total = sum(snapshot.requested)
    capacity = [min(amount, total) for amount in snapshot.capacity]
    for fixed in snapshot.fixed.values():
        for pool, amount in fixed.items():
            capacity[pool] -= amount
    return capacity


class _Contest:
    """The claims that take part, being neither fixed nor below the cut-off, with steps 2 and 3 done."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        policy = snapshot.policy
        scores = sorted({score for score in snapshot.score if score >= policy.cutoff}, reverse=True)
        ranks = {score: rank for rank, score in enumerate(scores)}
        rank = np.array([ranks.get(score, -1) for score in snapshot.score], np.int64)
        rank[list(snapshot.fixed)] = -1
        self.claims = np.flatnonzero(rank >= 0)
        self.rank = rank[self.claims]
        self.requested = self._column(snapshot.requested)
        self.minimum = self._column(snapshot.minimum)
        self.size = self._column(snapshot.size)
        self.first_choice = self._column(snapshot.first_choice)
        self.accepts = np.array(snapshot.accepts, np.uint64)[self.claims]

        weights = [1.0 if policy.ranked else interpolate(policy.curve, score) for score in scores]
        self.weight = np.array(weights)[self.rank]
        self.size_factor = np.array([(size / 100) ** -policy.damping for size in self.size.tolist()])
        self.unit = units_per_hundredth(sum(snapshot.requested))
        self.floor = self._floor_amounts(policy.floor)

    def _column(self, values: list[int]) -> Integers:
        return np.array(values, np.int64)[self.claims]

    def _floor_amounts(self, floor: int) -> Integers:
        requested, minimum = self.requested * self.unit, self.minimum * self.unit
        amounts = np.where(self.size <= floor, requested, to_units(requested * (floor / self.size)))
        # Python's integers, since these products must be exact and may not fit in a machine word.
        covers_minimum = self.requested.astype(object) * floor >= self.minimum.astype(object) * self.size
        return np.where(covers_minimum, np.maximum(amounts, minimum), 0)

    def fill(self, capacity: list[int]) -> Filling:
        timeline = Timeline(
            requested=self.requested * self.unit,
            floor=self.floor,
            minimum=np.where(self.floor > 0, 0, self.minimum * self.unit),
            rate=self.weight * self.size_factor,
            rank=self.rank,
            ranked=self.snapshot.policy.ranked,
        )
        filling = Filling(
            timeline, self.accepts, self.first_choice, [amount * self.unit for amount in capacity]
        )
        pools, units = filling.shortfall()
        if pools:
            rounded_up = -(-units // self.unit)
            raise DoesNotFit([self.snapshot.pools[pool] for pool in pools], Decimal(write_amount(rounded_up)))
        filling.run()
        return filling


def _write_outcomes(awards: list[Award], contest: _Contest, filling: Filling, amounts: Integers) -> None:
    snapshot = contest.snapshot
    write_level = cache(write_factor)
    levels = filling.stop_level
    if snapshot.policy.ranked:
        levels = np.where(filling.had_started, levels, 0)  # Their pools filled at a higher score.
    on_floor = (contest.floor > 0) & (filling.held == contest.floor)
    columns = (contest.claims, amounts, levels, on_floor)
    for award, claim, amount, level, floored in zip(awards, *(c.tolist() for c in columns), strict=True):
        award["awarded"] = write_amount(amount)
        if amount == snapshot.requested[claim]:
            award["outcome"] = "full"
            award["bound"] = "request"
        elif amount < snapshot.minimum[claim]:
            award["outcome"] = "below_minimum"
        else:
            award["outcome"] = "reduced"
            award["bound"] = "floor" if floored else "level"
            award["level"] = write_level(level)
            award["full_pools"] = snapshot.listed[claim].copy()


def _write_rates(awards: list[Award], contest: _Contest) -> None:
    write_weight, write_floor = cache(write_factor), cache(write_amount)
    columns = (contest.weight, contest.size, contest.size_factor)
    for award, weight, size, size_factor in zip(awards, *(c.tolist() for c in columns), strict=True):
        award["weight"] = write_weight(weight)
        award["size"] = write_amount(size)
        award["size_factor"] = write_factor(size_factor)
    floors = round_down(contest.floor, contest.unit).tolist()
    for claim in np.flatnonzero(contest.floor).tolist():
        awards[claim]["floor_amount"] = write_floor(floors[claim])


def _write_places(awards: list[Award], contest: _Contest, amounts: Integers, capacity: list[int]) -> None:
    served = np.flatnonzero(amounts)
    claims, pools, parts = place(
        amounts[served], contest.accepts[served], contest.first_choice[served], contest.rank[served], capacity
    )
    order = np.argsort(claims, kind="stable")
    columns = (served[claims], pools, parts)
    for claim, pool, part in zip(*(c[order].tolist() for c in columns), strict=True):
        awards[claim]["placed"][contest.snapshot.pools[pool]] = write_amount(part)
