"""The claims that compete, what each of them gets, and where."""

from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from .errors import DoesNotFit
from .fields import write_amount
from .filling import Filling
from .network import Integers
from .placement import place
from .policy import interpolate
from .snapshot import Snapshot
from .timeline import Timeline, to_units, units_per_hundredth


def _capacity_left(snapshot: Snapshot) -> list[int]:
    """Step 1. Capacity beyond all that is requested is dropped, which keeps the numbers in range."""
    total = sum(snapshot.requested)
    capacity = [min(amount, total) for amount in snapshot.capacity]
    for fixed in snapshot.fixed.values():
        for pool, amount in fixed.items():
            capacity[pool] -= amount
    return capacity


class Contest:
    """The claims that take part, being neither fixed nor below the cut-off, with steps 2 and 3 done."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.capacity = _capacity_left(snapshot)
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

    def fill(self) -> Filling:
        timeline = Timeline(
            requested=self.requested * self.unit,
            floor=self.floor,
            minimum=np.where(self.floor > 0, 0, self.minimum * self.unit),
            rate=self.weight * self.size_factor,
            rank=self.rank,
            ranked=self.snapshot.policy.ranked,
        )
        filling = Filling(
            timeline, self.accepts, self.first_choice, [amount * self.unit for amount in self.capacity]
        )
        pools, units = filling.shortfall()
        if pools:
            rounded_up = -(-units // self.unit)
            raise DoesNotFit([self.snapshot.pools[pool] for pool in pools], Decimal(write_amount(rounded_up)))
        filling.run()
        return filling

    def parts(self, amounts: Integers) -> Iterator[tuple[int, int, int]]:
        """Place the rounded amounts: the snapshot's claim, the pool and the amount of each part."""
        served = np.flatnonzero(amounts)
        claims, pools, parts = place(
            amounts[served], self.accepts[served], self.first_choice[served], self.rank[served], self.capacity
        )
        order = np.argsort(claims, kind="stable")
        columns = (self.claims[served[claims]], pools, parts)
        return zip(*(column[order].tolist() for column in columns), strict=True)
