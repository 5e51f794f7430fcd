"""The rule from end to end, and the result document with its explanations."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
    levels = filling.stop_level
    if snapshot.policy.ranked:
        levels = np.where(filling.had_started, levels, 0)  # Their pools filled at a higher score.
    on_floor = (contest.floor > 0) & (filling.held == contest.floor)
    texts = (_written(amounts, write_amount), _written(levels, write_factor))
    columns = (contest.claims.tolist(), amounts.tolist(), on_floor.tolist(), *texts)
    for award, claim, amount, floored, awarded, level in zip(awards, *columns, strict=True):
        award["awarded"] = awarded
        if amount == snapshot.requested[claim]:
            award["outcome"] = "full"
            award["bound"] = "request"
        elif amount < snapshot.minimum[claim]:
            award["outcome"] = "below_minimum"
        else:
            award["outcome"] = "reduced"
            award["bound"] = "floor" if floored else "level"
            award["level"] = level
            award["full_pools"] = snapshot.listed[claim].copy()


def _write_rates(awards: list[Award], contest: Contest) -> None:
    columns = (
        _written(contest.weight, write_factor),
        _written(contest.size, write_amount),
        _written(contest.size_factor, write_factor),
        _written(round_down(contest.floor, contest.unit), write_amount),
        contest.floor.tolist(),
    )
    for award, weight, size, size_factor, floor_amount, has_floor in zip(awards, *columns, strict=True):
        award["weight"] = weight
        award["size"] = size
        award["size_factor"] = size_factor
        if has_floor:
            award["floor_amount"] = floor_amount


def _written(values: NDArray, write: Callable[[Any], str]) -> list[str]:
    """Each distinct value is written once."""
    distinct, which = np.unique(values, return_inverse=True)
    return np.array(list(map(write, distinct.tolist())), object)[which].tolist()
