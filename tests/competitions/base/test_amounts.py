from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from competitions.base.amounts import HUNDREDTH, apportion, checked_amount
from competitions.base.refusals import Invalid


@settings(derandomize=True, deadline=None)
@given(st.lists(st.decimals("0.01", "5000", places=2), min_size=1, max_size=6), st.fractions(0, 1))
def test_shares_add_up_and_stay_within_their_weights(weights, fraction):
    total = (sum(weights) * fraction.numerator / fraction.denominator).quantize(HUNDREDTH)
    shares = apportion(total, dict(enumerate(weights)))
    assert sum(shares.values()) == total
    for key, weight in enumerate(weights):
        assert shares[key] <= weight
        assert abs(shares[key] - total * weight / sum(weights)) < HUNDREDTH


@pytest.mark.parametrize("value", ["NaN", "Infinity", "-1", "1e12", "0.001"])
def test_what_is_no_amount_is_refused(value):
    with pytest.raises(Invalid):
        checked_amount(Decimal(value))
