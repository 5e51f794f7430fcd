"""The rule from end to end, and the result document with its explanations."""

from functools import cache
from typing import Any

import numpy as np

from .contest import Contest
from .fields import write_amount, write_factor
from .filling import Filling
from .network import Integers
from .snapshot import FORMAT, Snapshot
from .timeline import round_down

Award = dict[str, Any]


def solve(snapshot: Snapshot) -> dict[str, Any]:
    contest = Contest(snapshot)
    filling = contest.fill()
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
    for claim, pool, part in contest.parts(amounts):
        awards[claim]["placed"][snapshot.pools[pool]] = write_amount(part)
    return {"format": FORMAT, "awards": awards}


def _write_outcomes(awards: list[Award], contest: Contest, filling: Filling, amounts: Integers) -> None:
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


def _write_rates(awards: list[Award], contest: Contest) -> None:
    write_weight, write_floor = cache(write_factor), cache(write_amount)
    columns = (contest.weight, contest.size, contest.size_factor)
    for award, weight, size, size_factor in zip(awards, *(c.tolist() for c in columns), strict=True):
        award["weight"] = write_weight(weight)
        award["size"] = write_amount(size)
        award["size_factor"] = write_factor(size_factor)
    floors = round_down(contest.floor, contest.unit).tolist()
    for claim in np.flatnonzero(contest.floor).tolist():
        awards[claim]["floor_amount"] = write_floor(floors[claim])
