import itertools
import random

import highspy
import numpy as np
import pytest

from competitions.solvers import assignment
from competitions.solvers.assignment import BARRED, TooLarge, assign


def merit(match, wanted, limits, kept, pairs):
    """The three aims as a tuple to maximise, or None for an assignment that breaks a rule."""
    everything = [*kept, *pairs]
    cover = [sum(a == application for a, _ in everything) for application in range(len(wanted))]
    loads = [sum(r == reviewer for _, r in everything) for reviewer in range(len(limits))]
    if any(cover[a] > wanted[a] or loads[r] > limits[r] or match[a][r] == BARRED for a, r in pairs):
        return None
    assert len(set(everything)) == len(everything)
    squares = [-sum(n * n for n in counts) for counts in (cover, loads)]
    return len(pairs), *squares, sum(match[a][r] for a, r in pairs)


@pytest.mark.parametrize("first_candidates", [0, 4])
def test_small_cases_agree_with_brute_force(monkeypatch, first_candidates):
    monkeypatch.setattr(assignment, "_FIRST_CANDIDATES", first_candidates)
    for seed in range(150):
        rng = random.Random(seed)
        height, width = rng.choice([(3, 4), (4, 3), (2, 5), (5, 2), (1, 3)])
        match = [[rng.choice([BARRED, 0, 0, 33, 50, 99, 100]) for _ in range(width)] for _ in range(height)]
        wanted, limits = rng.choices([1, 2, 3], k=height), rng.choices([0, 1, 2, 3, 9], k=width)
        cells = list(itertools.product(range(height), range(width)))
        kept = rng.sample(cells, rng.randint(0, 2))
        free = [(a, r) for a, r in cells if (a, r) not in kept and match[a][r] != BARRED]
        subsets = (pairs for n in range(len(free) + 1) for pairs in itertools.combinations(free, n))
        best = max(filter(None, (merit(match, wanted, limits, kept, pairs) for pairs in subsets)))

        for a, r in kept:
            match[a][r] = BARRED
        covered = [sum(a == row for a, _ in kept) for row in range(height)]
        loads = [sum(r == column for _, r in kept) for column in range(width)]
        pairs = assign(match, wanted, limits, covered, loads).pairs
        assert merit(match, wanted, limits, kept, pairs) == best, seed


def test_pricing_in_blocks_reaches_the_optimum_of_the_whole_program(monkeypatch):
    monkeypatch.setattr(assignment, "_BLOCK", 200)
    rng = np.random.default_rng(3)
    match = rng.integers(0, 40, (60, 30)) + rng.integers(0, 60, 30)
    highs = highspy.Highs()
    highs.silent()
    chosen = highs.addVariables(60, 30, lb=0, ub=1)
    highs.addConstrs(chosen.sum(axis=1) == 3)
    highs.addConstrs(chosen.sum(axis=0) == 6)
    highs.maximize((chosen * match).sum())

    result = assign(match, [3] * 60, [50] * 30)

    assert result.loads == [6] * 30
    assert result.match == round(highs.getObjectiveValue())


def test_one_reviewer_may_carry_far_more_than_the_mean():
    match = [[0] + [BARRED] * 19] * 30 + [[0] * 20]
    assert assign(match, [1] * 31, [99] * 20).loads[0] == 30


def test_scarce_reviews_are_spread_before_they_are_matched():
    result = assign([[100, 100], [0, 0]], [2, 2], [1, 1])
    assert [application for application, _ in result.pairs] == [0, 1]


def test_empty_panels():
    assert assign([], [], [5]).pairs == []
    assert assign([[]], [3], []).pairs == []


@pytest.mark.parametrize("value", [101, -2, 0.5, float("nan")])
def test_a_match_out_of_range_is_refused(value):
    with pytest.raises(ValueError, match="whole number"):
        assign([[value]], [1], [1])


def test_size_is_limited():
    with pytest.raises(TooLarge):
        assign([], [3] * 100_000, [9] * 1000)
