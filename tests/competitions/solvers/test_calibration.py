import pytest

from benchmarks.calibration import Scenario, measure
from competitions.solvers.calibration import calibrate


def test_a_harsh_reviewer_stops_costing_their_applications():
    reviews = [(a, r, 3.0 if r == 0 else 4.0) for a in range(24) for r in (a % 4, (a + 1) % 4)]
    result = calibrate(reviews)
    assert result.offsets[0] == pytest.approx(-0.75, abs=0.03)
    assert list(result.scores.values()) == pytest.approx([3.75] * 24, abs=0.03)


def test_being_dealt_weak_applications_is_not_harshness():
    reviews = [(1, 1, 1.0), (1, 2, 1.0), (2, 2, 5.0), (2, 3, 5.0)]
    assert calibrate(reviews).offsets == {1: 0, 2: 0, 3: 0}


def test_thin_evidence_is_shrunk_further():
    reviews = [(a, r, 3.5 + 0.3 * (-1) ** (a + r)) for a in range(13) for r in (1, 2)]
    reviews += [(a, 3, 2.5) for a in range(12)] + [(12, 4, 2.5)]
    offsets = calibrate(reviews).offsets
    assert offsets[3] < offsets[4] < 0


def test_with_no_overlap_the_scores_stand():
    assert calibrate([(7, 1, 2.0), (9, 2, 4.5)]).scores == {7: 2.0, 9: 4.5}
    assert calibrate([]).scores == {}


def test_it_ranks_better_when_reviewers_differ_and_costs_little_when_they_do_not():
    plain, calibrated = measure(Scenario("differ", harshness=0.7), panels=20).mean(axis=0)
    assert calibrated < 0.75 * plain
    plain, calibrated = measure(Scenario("alike", harshness=0), panels=20).mean(axis=0)
    assert calibrated < 1.05 * plain
