from datetime import UTC, date, datetime
from decimal import Decimal

from django.utils import translation

from competitions.base.formats import format_amount, format_day, format_instant, format_number
from competitions.base.text import fold


def test_numbers_follow_the_language():
    assert (format_amount(Decimal("1234.5")), format_number(Decimal("1200.00"))) == ("1,234.50", "1,200")
    with translation.override("fr"):
        assert format_amount(Decimal("1234.5")) == "1\xa0234,50"


def test_an_instant_names_its_zone_on_the_day_that_clocks_change():
    before, after = (datetime(2026, 11, 1, hour, 30, tzinfo=UTC) for hour in (5, 6))
    assert format_instant(before, "America/Toronto") == "November 1, 2026, 01:30 EDT"
    assert format_instant(after, "America/Toronto") == "November 1, 2026, 01:30 EST"


def test_only_the_first_of_a_month_is_an_ordinal_and_only_in_french():
    assert format_day(date(2027, 4, 1)) == "April 1, 2027"
    with translation.override("fr"):
        assert [format_day(date(2027, 4, day)) for day in (1, 11)] == ["1er avril 2027", "11 avril 2027"]


def test_folding_drops_accents_and_case():
    assert fold("  ÉCOLE   d’Œuvres ") == "ecole d'oeuvres"
