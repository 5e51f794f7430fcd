"""Trying other terms on a round as it stands. Nothing here writes.

A trial leaves out the applications that its reader may not see. Were they kept, moving the cut-off and
watching the totals would tell a manager their own score.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from competitions.applications.selectors.visibility import applications_decided_by
from competitions.awards.figures import Row, Total, total_of
from competitions.awards.models import Scenario
from competitions.awards.policies import may_try_scenarios
from competitions.awards.rule import check_terms, solve
from competitions.awards.snapshots import Document, claims_by_application, take_snapshot
from competitions.base.amounts import ZERO, checked_amount
from competitions.base.refusals import Invalid, require
from competitions.people.models import User
from competitions.rounds.models import Round, RoundPool
from competitions.rounds.selectors import pools_of


@dataclass(frozen=True)
class Terms:
    """A policy as a snapshot states it, and any capacities to use in place of the round's, by pool key."""

    policy: Document
    capacities: Mapping[str, Decimal] = field(default_factory=dict)

    @classmethod
    def of(cls, source: Round | Scenario) -> "Terms":
        capacities = source.capacities if isinstance(source, Scenario) else {}
        return cls(source.policy, {key: Decimal(amount) for key, amount in capacities.items()})

    def but(self, **settings: Any) -> "Terms":
        return replace(self, policy=self.policy | settings)

    def capacity(self, pool: RoundPool) -> Decimal:
        return self.capacities.get(pool.key, pool.capacity)

    def check(self, pools: list[RoundPool]) -> None:
        check_terms(self.policy)
        for key, amount in self.capacities.items():
            if key not in {pool.key for pool in pools}:
                message = _("The round has no pool “%(key)s”.") % {"key": key[:40]}
                raise Invalid("unknown_pool", message, "capacities")
            checked_amount(amount, "capacities")


class PoolUse(NamedTuple):
    pool: RoundPool
    capacity: Decimal
    awarded: Decimal


@dataclass(frozen=True)
class Outcome:
    terms: Terms
    # In order of application.
    rows: list[Row]
    pools: list[PoolUse]
    total: Total
    # RGU-years placed off their first choice.
    moved: Decimal

    @property
    def idle(self) -> Decimal:
        return sum((use.capacity - use.awarded for use in self.pools), ZERO)


class Change(NamedTuple):
    before: Row
    after: Row

    @property
    def difference(self) -> Decimal:
        return self.after.amount - self.before.amount


class Trial:
    """A round's claims and fixed decisions, read once, on which any number of terms can be tried."""

    def __init__(self, user: User, round: Round, pools: list[RoundPool] | None = None) -> None:
        require(may_try_scenarios(user, round))
        self.round = round
        self.pools = list(pools_of(round)) if pools is None else pools
        snapshot = take_snapshot(round, self.pools)
        titles = dict(applications_decided_by(user).filter(round=round).values_list("pk", "title"))
        self._document = snapshot.document
        everyones = claims_by_application(snapshot.document)
        self._claims = {int(number): claims for number, claims in everyones.items() if int(number) in titles}
        self._rows = [_row(pk, titles[pk], claims) for pk, claims in self._claims.items()]
        everyone = {*map(int, snapshot.revisions), *snapshot.unscored, *snapshot.waiting}
        # How many applications are left out: for a conflict, and for want of a score.
        self.hidden = len(everyone - titles.keys())
        self.unscored = len(titles.keys() & set(snapshot.unscored))

    def outcome(self, terms: Terms) -> Outcome:
        entries = self._solve(terms)
        placed: dict[str, Decimal] = defaultdict(lambda: ZERO)
        rows, moved = [], ZERO
        for row in self._rows:
            amount = ZERO
            for claim in self._claims[row.application_id]:
                for key, text in entries[claim["id"]]["placed"].items():
                    part = Decimal(text)
                    amount += part
                    placed[key] += part
                    moved += part if key != claim["pools"][0] else ZERO
            rows.append(replace(row, amount=amount))
        pools = [PoolUse(pool, terms.capacity(pool), placed[pool.key]) for pool in self.pools]
        return Outcome(terms, rows, pools, total_of(rows), moved)

    def amounts(self, terms: Terms, rows: list[Row]) -> list[Decimal]:
        """What a few of the applications would get."""
        entries = self._solve(terms)
        return [
            sum(
                (Decimal(entries[claim["id"]]["awarded"]) for claim in self._claims[row.application_id]), ZERO
            )
            for row in rows
        ]

    def _solve(self, terms: Terms) -> dict[str, Document]:
        terms.check(self.pools)
        snapshot = self._document | {
            "policy": terms.policy,
            "pools": [{"id": pool.key, "capacity": f"{terms.capacity(pool):.2f}"} for pool in self.pools],
            "claims": [claim for claims in self._claims.values() for claim in claims],
        }
        return {entry["id"]: entry for entry in solve(snapshot)["awards"]}


def changes_between(before: Outcome, after: Outcome) -> list[Change]:
    """The applications that two outcomes of one trial treat differently, the largest difference first."""
    changes = [Change(*pair) for pair in zip(before.rows, after.rows, strict=True)]
    return sorted((change for change in changes if change.difference), key=lambda c: -abs(c.difference))


def _row(pk: int, title: str, claims: list[Document]) -> Row:
    requested = sum((Decimal(claim["requested"]) for claim in claims), ZERO)
    # A course or start-up has no score, which a snapshot writes as zero.
    is_fixed, score = "fixed" in claims[0], Decimal(claims[0]["score"])
    return Row(pk, title, None if is_fixed and not score else score, requested, ZERO, is_fixed)
