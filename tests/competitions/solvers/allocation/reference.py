"""The rule done slowly, in fractions and over every subset of pools. It shares no code with the solver."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from math import floor


def subsets(snapshot):
    """Each set of pools, with the capacity that fixed claims leave in it."""
    room = {pool["id"]: Fraction(pool["capacity"]) for pool in snapshot["pools"]}
    for claim in snapshot["claims"]:
        for pool, amount in claim.get("fixed", {}).items():
            room[pool] -= Fraction(amount)
    return [(set(s), sum(room[p] for p in s)) for n in range(len(room)) for s in combinations(room, n + 1)]


def weight(curve, score):
    for (x0, y0), (x1, y1) in pairwise(curve):
        if score < x1:
            return y0 + (y1 - y0) * (score - x0) / (x1 - x0)
    return curve[-1][1]


class Claim:
    def __init__(self, entry, policy, curve, size):
        self.id, self.pools = entry["id"], set(entry["pools"])
        self.score, self.requested = Fraction(entry["score"]), Fraction(entry["requested"])
        self.minimum = Fraction(entry.get("minimum", 0))
        self.slope, self.held = self.requested, 0
        if policy["method"] == "scaled":
            self.slope *= weight(curve, self.score) * Fraction(size ** -Fraction(policy["damping"]))
            self.held = self.requested * min(1, Fraction(policy["floor"]) / size)
        self.waiting = self.held < self.minimum
        if self.waiting:
            self.held = 0


def rise(tier, claims, limits):
    def slack(pools, room):
        return room - sum(c.held for c in claims if c.pools <= pools)

    level, active = 0, sorted(tier, key=lambda c: (-c.score, c.id))
    while active:
        for c in [c for c in active if c.waiting and level * c.slope >= c.minimum]:
            c.waiting = False
            if all(slack(pools, room) >= c.minimum for pools, room in limits if c.pools <= pools):
                c.held = c.minimum
            else:
                active.remove(c)
        full = [pools for pools, room in limits if slack(pools, room) == 0]
        active = [c for c in active if c.held < c.requested and not any(c.pools <= pools for pools in full)]
        rising = [c for c in active if not c.waiting and c.held <= level * c.slope]
        stops = [(c.requested if c in rising else max(c.held, c.minimum)) / c.slope for c in active]
        for pools, room in limits:
            if speed := sum(c.slope for c in rising if c.pools <= pools):
                stops.append(level + slack(pools, room) / speed)
        level = min(stops, default=level)
        for c in rising:
            c.held = level * c.slope


def amounts(snapshot):
    """The amounts of the claims that take part, or the shortfall if they cannot begin."""
    policy, sizes = snapshot["policy"], Counter()
    curve = [(Fraction(x), Fraction(y)) for x, y in policy["curve"]]
    for entry in snapshot["claims"]:
        sizes[entry["application"]] += Fraction(entry["requested"])
    claims = [
        Claim(entry, policy, curve, sizes[entry["application"]])
        for entry in snapshot["claims"]
        if "fixed" not in entry and Fraction(entry["score"]) >= curve[0][0]
    ]
    limits = subsets(snapshot)
    shortfall = max(sum(c.held for c in claims if c.pools <= pools) - room for pools, room in limits)
    if shortfall > 0:
        return shortfall
    if policy["method"] == "ranked":
        for score in sorted({c.score for c in claims}, reverse=True):
            rise([c for c in claims if c.score == score], claims, limits)
    else:
        rise(claims, claims, limits)
    return {c.id: Fraction(floor(c.held * 100 + Fraction(1, 10**6)), 100) for c in claims}
