"""Put the rounded amounts on pools, with as little as possible off its first choice."""

from collections import defaultdict

import numpy as np

from .network import Integers, Network, PoolSets, totals


def place(
    amounts: Integers, accepts: PoolSets, first_choice: Integers, rank: Integers, capacity: list[int]
) -> tuple[Integers, Integers, Integers]:
    """Return the claim, pool and amount of every part. The amounts are positive and known to fit."""
    # Claims with the same first choice and the same other pools are interchangeable: a group.
    list_number = np.unique(accepts, return_inverse=True)[1]
    _, example, group = np.unique(
        list_number * len(capacity) + first_choice, return_index=True, return_inverse=True
    )
    demand = totals(amounts, group, len(example))
    held = _fewest_moved(demand, accepts[example], first_choice[example], capacity)
    _remove_cycles(held)
    return _fill_groups(held, first_choice[example], amounts, np.lexsort((rank, group)))


def _fewest_moved(
    demand: Integers, accepts: PoolSets, first_choice: Integers, capacity: list[int]
) -> Integers:
    """A least-cost flow, by raising prices.

    A group pays a pool's price, plus 1 if the pool is not its first choice, and uses only the pools
    that cost it least. While that does not fit, the bottleneck's prices go up by 1. In the end every
    pool with a price is full and no group could pay less, which proves that no placement moves less.
    """
    first = np.uint64(1) << first_choice.astype(np.uint64)
    network = Network(capacity, first, first_choice)
    network.set_demand(np.arange(len(demand)), demand)
    prices = [0] * len(capacity)
    while bottleneck := network.relieve():
        prices = [price + (bottleneck >> pool & 1) for pool, price in enumerate(prices)]
        network.set_accepts(_cheapest(prices, accepts, first))
    return network.held


def _cheapest(prices: list[int], accepts: PoolSets, first: PoolSets) -> PoolSets:
    priced: defaultdict[int, np.uint64] = defaultdict(np.uint64)
    for pool, price in enumerate(prices):
        priced[price] |= np.uint64(1 << pool)
    cheapest = np.zeros_like(accepts)
    for cost in range(max(prices) + 1):
        cheapest = np.where(cheapest, cheapest, (first & priced[cost]) | (accepts & priced[cost - 1]))
    return cheapest


def _remove_cycles(held: Integers) -> None:
    """Trade holdings between groups until they link the pools as a forest, with fewer links than pools.

    A trade around a cycle changes no pool's load and no group's total. Each group pays the same on all
    the pools that it uses, so the amount off first choices does not change either.
    """
    forest: dict[int, list[int]] = {}  # For each group on several pools, those of them linked so far.
    for group in np.flatnonzero(np.count_nonzero(held, axis=0) > 1).tolist():
        forest[group] = []
        for pool in np.flatnonzero(held[:, group]).tolist():
            if cycle := _find_cycle(forest, group, pool):
                amount = min(held[source, mover] for mover, source, _ in cycle)
                for mover, source, target in cycle:
                    held[source, mover] -= amount
                    held[target, mover] += amount
                for mover, _, _ in cycle:
                    forest[mover] = [linked for linked in forest[mover] if held[linked, mover]]
            if held[pool, group]:
                forest[group].append(pool)
        forest = {mover: pools for mover, pools in forest.items() if len(pools) > 1}


def _find_cycle(forest: dict[int, list[int]], group: int, start: int) -> list[tuple[int, int, int]]:
    """The moves (group, from, to) around the cycle that linking `group` to pool `start` would close."""
    groups_on = defaultdict(list)
    for mover, pools in forest.items():
        for pool in pools:
            groups_on[pool].append(mover)
    trails: list[tuple[int, list[tuple[int, int, int]]]] = [(start, [])]
    seen = set()
    for pool, moves in trails:
        for mover in groups_on[pool]:
            if mover == group:
                return [*moves, (group, pool, start)]
            if mover not in seen:
                seen.add(mover)
                trails.extend((to, [*moves, (mover, pool, to)]) for to in forest[mover] if to != pool)
    return []


def _fill_groups(
    held: Integers, first_choice: Integers, amounts: Integers, queue: Integers
) -> tuple[Integers, Integers, Integers]:
    """Hand each group's holdings, first choice first, to its claims in the order of `queue`.

    Lay the claims end to end, and the holdings beside them. A part ends wherever either ends.
    """
    pools, groups = held.nonzero()
    order = np.lexsort((pools != first_choice[groups], groups))
    pools, groups = pools[order], groups[order]
    holding_ends = held[pools, groups].cumsum()
    claim_ends = amounts[queue].cumsum()
    ends = np.sort(np.concatenate([claim_ends, holding_ends]))
    lengths = np.diff(ends, prepend=0)
    ends, lengths = ends[lengths > 0], lengths[lengths > 0]
    return queue[claim_ends.searchsorted(ends)], pools[holding_ends.searchsorted(ends)], lengths
