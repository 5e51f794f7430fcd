"""Whether demands fit in the pools when holdings may be shifted: a maximum flow, in whole numbers.

Claims that accept the same pools form a group, and the network knows only groups. A set of pools
is an integer with bit p set for pool p.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
PoolSets = NDArray[np.uint64]


def members(pools: int) -> Iterator[int]:
    while pools:
        lowest = pools & -pools
        yield lowest.bit_length() - 1
        pools ^= lowest


def confined_to(pools: int, accepts: PoolSets) -> NDArray[np.bool_]:
    """Which of these accept no pool outside `pools`."""
    return (accepts & ~np.uint64(pools)) == 0


def totals(amounts: Integers, keys: Integers, count: int) -> Integers:
    """Exact sums of the amounts for each key below `count`."""
    sums = np.zeros(count, np.int64)
    np.add.at(sums, keys, amounts)
    return sums


class Network:
    """Every group's demand is always held somewhere, so a pool may be overfull until `relieve`."""

    def __init__(self, capacity: list[int], accepts: PoolSets, home: Integers) -> None:
        self.accepts = accepts
        self.home = home.copy()  # Where each group's new demand is put: the pool it last moved to.
        self.room = np.array(capacity, np.int64)
        self.demand = np.zeros(len(accepts), np.int64)
        self.held = np.zeros((len(capacity), len(accepts)), np.int64)
        self._holders: dict[int, tuple[Integers, int]] = {}

    def set_demand(self, groups: Integers, demand: Integers) -> None:
        change = demand - self.demand[groups]
        groups, change = groups[change != 0], change[change != 0]
        self.demand[groups] += change
        home = self.home[groups]
        at_home = np.maximum(change, -self.held[home, groups])
        self.held[home, groups] += at_home
        self.room -= totals(at_home, home, len(self.room))
        self._release(groups[change < at_home], (at_home - change)[change < at_home])
        self._holders.clear()

    def set_accepts(self, accepts: PoolSets) -> None:
        """Each group must still accept the pools on which it holds something."""
        self.accepts = accepts
        self._holders.clear()

    def relieve(self) -> int:
        """Shift holdings out of overfull pools. Return 0 if all then fits, or else the bottleneck.

        The bottleneck is the overfull pools and all those that their holders could move to. The
        groups confined to it want more than it has, and every other group fits outside it.
        """
        bottleneck = 0
        for pool in np.flatnonzero(self.room < 0).tolist():
            while self.room[pool] < 0 and not bottleneck >> pool & 1:
                path, reached = self._path_to_room(pool, bottleneck)
                if path:
                    self._shift_along(path)
                else:
                    bottleneck = reached
        return bottleneck

    def _release(self, groups: Integers, excess: Integers) -> None:
        """Take an excess off each group's holdings, wherever they are."""
        for pool in members(int(np.bitwise_or.reduce(self.accepts[groups]))):
            taken = np.minimum(excess, self.held[pool][groups])
            self.held[pool][groups] -= taken
            self.room[pool] += taken.sum()
            excess = excess - taken

    def _holders_of(self, pool: int) -> tuple[Integers, int]:
        """The groups with a holding in this pool, and all the pools that they accept."""
        if pool not in self._holders:
            groups = (self.held[pool] > 0).nonzero()[0]
            self._holders[pool] = groups, int(np.bitwise_or.reduce(self.accepts[groups]))
        return self._holders[pool]

    def _path_to_room(self, start: int, dead_ends: int) -> tuple[list[int], int]:
        """A shortest chain of moves that ends in a pool with room, if any, and the pools reached."""
        room = self.room.tolist()
        reached = dead_ends | 1 << start
        paths = [[start]]
        for path in paths:
            onward = self._holders_of(path[-1])[1] & ~reached
            reached |= onward
            pools = sorted(members(onward), key=room.__getitem__, reverse=True)
            if pools and room[pools[0]] > 0:
                return [*path, pools[0]], reached
            paths.extend([*path, pool] for pool in pools)
        return [], reached

    def _shift_along(self, path: list[int]) -> None:
        amount = min(-self.room[path[0]], self.room[path[-1]])
        moves = []
        for source, target in pairwise(path):
            groups = self._holders_of(source)[0]
            groups = groups[(self.accepts[groups] & np.uint64(1 << target)) != 0]
            held = self.held[source][groups]
            running = held.cumsum()
            amount = min(amount, running[-1])
            moves.append((source, target, groups, held, running))
        for source, target, groups, held, running in moves:
            last = running.searchsorted(amount)
            movers, moved = groups[: last + 1], held[: last + 1]
            moved[last] -= running[last] - amount
            self.held[source][movers] -= moved
            self.held[target][movers] += moved
            self.home[movers] = target
        self.room[path[0]] += amount
        self.room[path[-1]] -= amount
        for pool in path:
            self._holders.pop(pool, None)
