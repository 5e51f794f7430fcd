from decimal import Decimal as D

import pytest

from gpus import rgu


def test_thirteen_a100_years_are_fifty_two_rgu_years():
    assert rgu.rgu_years(D(13), rgu.computed_rgu(rgu.scores(rgu.DEFAULT_REFERENCE))) == 52


def test_conversion_keeps_the_rgu():
    assert rgu.convert(D("6.1"), D(4), D("12.2")) == 2


@pytest.mark.parametrize(
    ("gpus", "cores", "memory", "charge"), [(2, 3, 4, "2"), (1, 5, 5, "1.67"), (1, 2, 6, "1.5")]
)
def test_a_job_pays_for_the_largest_part_of_its_bundle(gpus, cores, memory, charge):
    bundle = rgu.Bundle(D(1), D(3), D(4))
    assert round(rgu.bundle_charge(D(gpus), D(cores), D(memory), bundle), 2) == D(charge)


def test_exactly_one_bundle_costs_exactly_one_gpu():
    bundle = rgu.Bundle(D("12.2"), D(14), D(250))
    assert rgu.bundle_charge(D("12.2"), D(14), D(250), bundle) == D("12.2")


def test_a_mig_value_on_a_hundredth_is_not_rounded_below_it():
    assert rgu.mig_rgu(D(21), 1, 3, D(1), D(180)) == 7


def test_a_half_rounds_up():
    assert rgu.computed_rgu(rgu.Figures(D("0.25"), D(0), D(0)), rgu.Figures(D(1), D(1), D(1))) == D("0.3")
