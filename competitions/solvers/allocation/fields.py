"""Single values of the two documents. Inside the solver, an amount is a whole number of hundredths."""

import re
import reprlib
from collections.abc import Set
from decimal import Decimal
from typing import Any

from .errors import SnapshotError

MAX_DIGITS = 15
MAX_PLACES = 40
MAX_ID_LENGTH = 200

DECIMAL = re.compile(r"[+-]?(\d{1,60}(\.\d{0,60})?|\.\d{1,60})([eE][+-]?\d{1,4})?", re.ASCII)
PLAIN_AMOUNT = re.compile(rf"\d{{1,{MAX_DIGITS}}}\.\d\d", re.ASCII)

_CENTS = [f".{cents:02}" for cents in range(100)]
_quoter = reprlib.Repr()
_quoter.maxstring = MAX_ID_LENGTH + 2
_quoter.maxlevel = 2


def quote(value: object) -> str:
    """Show a value in a message, shortened and with control characters escaped."""
    return _quoter.repr(value)


def read_object(
    value: object, name: str, required: Set[str], allowed: Set[str] | None = None
) -> dict[str, Any]:
    """Where some keys are optional, pass `allowed`, so that a misspelt one cannot go unnoticed."""
    if not isinstance(value, dict):
        raise SnapshotError(f"{name} must be an object, not {quote(value)}.")
    if not value.keys() >= required:
        raise SnapshotError(f"{name} has no {min(required - value.keys())!r}.")
    if allowed and not value.keys() <= allowed:
        raise SnapshotError(f"{name} has an unknown key, {min(map(quote, value.keys() - allowed))}.")
    return value


def read_list(value: object, name: str, limit: int, code: str = "invalid") -> list[Any]:
    if not isinstance(value, list):
        raise SnapshotError(f"{name} must be a list, not {quote(value)}.", code)
    if len(value) > limit:
        raise SnapshotError(f"{name} has {len(value):,} entries; the limit is {limit:,}.", code)
    return value


def read_id(value: object, name: str) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= MAX_ID_LENGTH:
        raise SnapshotError(f"{name} must be text of 1 to {MAX_ID_LENGTH} characters, not {quote(value)}.")
    return value


def read_number(value: object, name: str, code: str = "invalid") -> Decimal:
    if not isinstance(value, str):
        raise SnapshotError(f'{name} must be a decimal string such as "12.5", not {quote(value)}.', code)
    if not DECIMAL.fullmatch(value):
        raise SnapshotError(
            f'{name} must be a finite decimal number such as "12.5", not {quote(value)}.', code
        )
    number = Decimal(value)
    if number and number.adjusted() >= MAX_DIGITS:
        raise SnapshotError(f"{name} is too large: {value} has over {MAX_DIGITS} digits.", code)
    if number and number.adjusted() < -MAX_PLACES:
        raise SnapshotError(f"{name} is too close to zero: {value}.", code)
    return number


def read_amount(value: object, name: str, code: str = "invalid") -> int:
    if isinstance(value, str) and PLAIN_AMOUNT.fullmatch(value):
        return int(value.replace(".", ""))
    numerator, denominator = read_number(value, name, code).as_integer_ratio()
    if numerator < 0:
        raise SnapshotError(f"{name} is negative: {value}.", code)
    if 100 % denominator:
        raise SnapshotError(f"{name} is finer than 0.01: {value}.", code)
    return numerator * 100 // denominator


def write_amount(hundredths: int) -> str:
    return f"{hundredths // 100}{_CENTS[hundredths % 100]}"


def write_factor(factor: float) -> str:
    """Twelve significant digits, never with an exponent."""
    text = f"{factor:.12g}"
    return f"{Decimal(text):f}" if "e" in text else text
