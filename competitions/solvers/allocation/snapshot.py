"""Check a snapshot and put it in one order, so that the order it came in cannot matter."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from operator import itemgetter
from typing import Any

from .errors import SnapshotError
from .fields import (
    MAX_ID_LENGTH,
    quote,
    read_amount,
    read_id,
    read_list,
    read_number,
    read_object,
    write_amount,
)
from .policy import Policy, read_policy

FORMAT = 1
MAX_CLAIMS = 1_000_000
MAX_POOLS = 64  # A set of pools is the bits of one machine word.
MAX_REQUESTED = 10**12  # In hundredths, over all claims. It leaves 22 bits for parts of a hundredth.

REQUIRED_KEYS = frozenset({"id", "application", "score", "requested", "pools"})
CLAIM_KEYS = REQUIRED_KEYS | {"minimum", "fixed"}


@dataclass
class Snapshot:
    """Pools and claims are numbered in order of id. Amounts are in hundredths."""

    policy: Policy
    pools: list[str]
    capacity: list[int]
    # One entry for each claim. `accepts` has bit p set if the claim lists pool p.
    ids: list[str] = field(default_factory=list)
    score: list[Decimal] = field(default_factory=list)
    requested: list[int] = field(default_factory=list)
    minimum: list[int] = field(default_factory=list)
    size: list[int] = field(default_factory=list)
    listed: list[list[str]] = field(default_factory=list)
    first_choice: list[int] = field(default_factory=list)
    accepts: list[int] = field(default_factory=list)
    # Claim to pool to amount, for fixed claims only.
    fixed: dict[int, dict[int, int]] = field(default_factory=dict)


def read_snapshot(value: object) -> Snapshot:
    document = read_object(value, "The snapshot", {"format"})
    if type(document["format"]) is not int or document["format"] != FORMAT:
        raise SnapshotError(
            f"Unknown format {quote(document['format'])}; this version reads format {FORMAT}."
        )
    read_object(document, "The snapshot", {"policy", "pools", "claims"})
    policy = read_policy(document["policy"])
    pools = _entries_by_id(document["pools"], "pool", MAX_POOLS)
    claims = _entries_by_id(document["claims"], "claim", MAX_CLAIMS)
    snapshot = Snapshot(policy, [pool["id"] for pool in pools], [_read_capacity(pool) for pool in pools])
    _ClaimReader(snapshot).read(claims)
    return snapshot


def _entries_by_id(value: object, kind: str, limit: int) -> list[dict[str, Any]]:
    entries = read_list(value, f"The list of {kind}s", limit)
    for position, entry in enumerate(entries, 1):
        if type(entry) is dict and type(name := entry.get("id")) is str and 0 < len(name) <= MAX_ID_LENGTH:
            continue
        try:
            read_id(read_object(entry, "the entry", {"id"})["id"], "id")
        except SnapshotError as error:
            raise SnapshotError(f"{kind} number {position}: {error}") from None
    entries = sorted(entries, key=itemgetter("id"))
    for one, other in pairwise(map(itemgetter("id"), entries)):
        if one == other:
            raise SnapshotError(f"{kind} {quote(one)}: the id is repeated.")
    return entries


def _read_capacity(pool: dict[str, Any]) -> int:
    name = f"pool {quote(pool['id'])}"
    return read_amount(read_object(pool, name, {"capacity"})["capacity"], f"{name}: capacity")


class _ClaimReader:
    """Adds claims to a snapshot. Each distinct score is parsed once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.pool_numbers = {pool: number for number, pool in enumerate(snapshot.pools)}
        self.pool_bits = {pool: 1 << number for pool, number in self.pool_numbers.items()}
        self.scores: dict[str, Decimal] = {}
        self.application_scores: dict[str, Decimal] = {}
        self.sizes: dict[str, int] = {}

    def read(self, claims: list[dict[str, Any]]) -> None:
        for claim in claims:
            try:
                if claim.keys() != REQUIRED_KEYS:
                    read_object(claim, "the entry", REQUIRED_KEYS, CLAIM_KEYS)
                self._add(claim)
            except SnapshotError as error:
                raise SnapshotError(f"claim {quote(claim['id'])}: {error}") from None
        self.snapshot.size = [self.sizes[claim["application"]] for claim in claims]
        requested = self.snapshot.requested
        if sum(requested) > MAX_REQUESTED:
            largest = self.snapshot.ids[requested.index(max(requested))]
            raise SnapshotError(
                f"The requests add up to more than the limit of {MAX_REQUESTED // 100:,} RGU-years; "
                f"the largest is claim {quote(largest)}."
            )

    def _add(self, claim: dict[str, Any]) -> None:
        snapshot = self.snapshot
        application = read_id(claim["application"], "application")
        requested = read_amount(claim["requested"], "requested")
        if not requested:
            raise SnapshotError("requested is zero; it must be at least 0.01.")
        minimum = read_amount(claim["minimum"], "minimum") if "minimum" in claim else 0
        if minimum > requested:
            raise SnapshotError(
                f"the minimum, {claim['minimum']}, is above the request, {claim['requested']}."
            )
        listed = claim["pools"]
        snapshot.accepts.append(self._accepts(listed))
        if "fixed" in claim:
            snapshot.fixed[len(snapshot.ids)] = self._fixed(claim, requested)
        snapshot.ids.append(claim["id"])
        snapshot.score.append(self._score(claim["score"], application))
        snapshot.requested.append(requested)
        snapshot.minimum.append(minimum)
        snapshot.listed.append(listed)
        snapshot.first_choice.append(self.pool_numbers[listed[0]])
        self.sizes[application] = self.sizes.get(application, 0) + requested

    def _score(self, text: Any, application: str) -> Decimal:
        score = self.scores.get(text) if isinstance(text, str) else None
        if score is None:
            score = self.scores[text] = read_number(text, "score")
        shared = self.application_scores.setdefault(application, score)
        if score != shared:
            raise SnapshotError(
                f"its score is {score}, but another claim of application {quote(application)} has {shared}."
            )
        return score

    def _accepts(self, listed: Any) -> int:
        if not isinstance(listed, list):
            raise SnapshotError(f"pools must be a list, not {quote(listed)}.")
        if not listed:
            raise SnapshotError("the list of pools is empty.")
        accepts, bits = 0, self.pool_bits
        try:
            for pool in listed:
                accepts |= bits[pool]
        except (KeyError, TypeError):
            raise SnapshotError(f"unknown pool {quote(pool)}.") from None
        if accepts.bit_count() < len(listed):
            repeated = next(pool for n, pool in enumerate(listed) if pool in listed[:n])
            raise SnapshotError(f"pool {quote(repeated)} is repeated.")
        return accepts

    def _fixed(self, claim: dict[str, Any], requested: int) -> dict[int, int]:
        amounts = {}
        for pool, amount in read_object(claim["fixed"], "fixed", set()).items():
            if pool not in claim["pools"]:
                raise SnapshotError(f"it has a fixed amount on pool {quote(pool)}, which it does not list.")
            amounts[self.pool_numbers[pool]] = read_amount(amount, f"the fixed amount on {quote(pool)}")
        total = sum(amounts.values())
        if total > requested:
            raise SnapshotError(
                f"the fixed total, {write_amount(total)}, is above the request, {claim['requested']}."
            )
        return {pool: amount for pool, amount in sorted(amounts.items()) if amount}
