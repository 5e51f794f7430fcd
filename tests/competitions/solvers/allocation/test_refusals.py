import gc
import json
from decimal import Decimal
from functools import reduce
from io import StringIO
from operator import getitem
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from competitions.solvers.allocation import DoesNotFit, SnapshotError, allocate, check_policy, weight_at

EXAMPLE = (Path(__file__).parent / "cases" / "format-example.json").read_text()


def changed(path, value):
    snapshot = json.loads(EXAMPLE)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    reduce(getitem, parents, snapshot)[last] = value
    return snapshot


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", 2, "Unknown format 2"),
        ("format", True, "Unknown format True"),
        ("pools", [{}] * 65, "limit is 64"),
        ("claims", [{}] * 1_000_001, "limit is 1,000,000"),
        ("claims", {}, "claims must be a list"),
        ("claims.1", 5, "claim number 2.*must be an object"),
        ("claims.1", {"id": "x"}, "'x'.*has no 'application'"),
        ("claims.1.id", 7, "claim number 2: id must be text"),
        ("claims.1.id", "0001-1", "'0001-1'.*repeated"),
        ("pools.1.id", "narval", "'narval'.*repeated"),
        ("pools.1.capacity", "-1", "'fir'.*negative"),
        ("claims.0.pools", [], "'0001-1'.*empty"),
        ("claims.0.pools", ["cedar"], "'0001-1'.*unknown pool 'cedar'"),
        ("claims.0.pools", [["fir"]], "'0001-1'.*unknown pool"),
        ("claims.0.pools", ["fir", "fir"], "'0001-1'.*'fir' is repeated"),
        ("claims.0.requested", "0", "'0001-1'.*zero"),
        ("claims.0.requested", "NaN", "'0001-1'.*finite"),
        ("claims.0.requested", "1.005", "'0001-1'.*finer than 0.01"),
        ("claims.0.requested", "1e999", "'0001-1'.*too large"),
        ("claims.0.requested", "1e11", "limit.*'0001-1'"),
        ("claims.0.requested", 52, "'0001-1'.*decimal string"),
        ("claims.0.score", "Infinity", "'0001-1'.*score.*finite"),
        ("claims.0.minimum", "53", "'0001-1'.*minimum.*above"),
        ("claims.0.minimun", "5", "'0001-1'.*unknown key, 'minimun'"),
        ("claims.1.application", "0001", "'0002-1'.*another claim"),
        ("claims.2.fixed", {"fir": "62"}, "'0003-1'.*fixed total.*above"),
        ("claims.2.fixed", {"narval": "1"}, "'0003-1'.*does not list"),
    ],
)
def test_refusals_name_the_entry_and_cause(path, value, message):
    with pytest.raises(SnapshotError, match=message):
        allocate(changed(path, value))
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("key", "value", "code"),
    [
        ("method", "lottery", "method"),
        ("curve", [], "curve_empty"),
        ("curve", [["1"]], "curve_points"),
        ("curve", [["2", "1"], ["2", "1"]], "curve_scores"),
        ("curve", [["2", "1"], ["3", "0.5"]], "curve_weights"),
        ("curve", [["2", "0"]], "curve_weights"),
        ("damping", "1.1", "damping"),
        ("floor", "-1", "floor"),
    ],
)
def test_policy_refusals_have_codes(key, value, code):
    with pytest.raises(SnapshotError) as refusal:
        check_policy(changed(f"policy.{key}", value)["policy"])
    assert refusal.value.code == code


def test_fixed_amounts_that_do_not_fit():
    with pytest.raises(DoesNotFit) as refusal:
        allocate(changed("claims.2.fixed", {"fir": "41.50"}))
    assert (refusal.value.pools, refusal.value.shortfall) == (["fir"], Decimal("1.50"))


def test_no_claims_is_valid():
    assert allocate(changed("claims", [])) == {"format": 1, "awards": []}


def test_weights():
    assert [weight_at([["2", "0.5"], ["4", "1"]], score) for score in "1239"] == [0, 0.5, 0.75, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_command_prints_the_result(tmp_path, encoding):
    (tmp_path / "s.json").write_text(EXAMPLE, encoding)
    call_command("allocate", str(tmp_path / "s.json"), stdout=(out := StringIO()))
    assert json.loads(out.getvalue()) == allocate(json.loads(EXAMPLE))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        (b"{", "not valid JSON"),
        (b'"\xff"', "not valid JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format": 1, "format": 1}', "'format' is repeated"),
        (EXAMPLE.replace('"52.00"', "NaN").encode(), "'0001-1'.*decimal string"),
    ],
    ids=["missing", "cut short", "not text", "deep", "repeated key", "bare number"],
)
def test_command_refuses(tmp_path, content, message):
    if content:
        (tmp_path / "s.json").write_bytes(content)
    with pytest.raises(CommandError, match=message):
        call_command("allocate", str(tmp_path / "s.json"))
