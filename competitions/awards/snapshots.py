"""A round as the plain data that the allocation rule reads."""

import hashlib
import json
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from competitions.applications.fit import acceptable_pools
from competitions.applications.models import Application, RequestLine
from competitions.applications.models.applications import number_of
from competitions.awards.models import AwardPart
from competitions.awards.selectors.awards import fixed_awards
from competitions.reviews.selectors.in_force import score_in_force
from competitions.rounds.models import Round, RoundPool, Stream
from competitions.rounds.selectors import pools_of

FORMAT = 1

Document = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    document: Document
    inputs_hash: str
    # Each application's revision, by its number.
    revisions: dict[str, int]
    # The ids of applications that were left out for want of a score.
    unscored: list[int]


def as_text(document: Document) -> str:
    return json.dumps(document, separators=(",", ":")) + "\n"


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def take_snapshot(round: Round) -> Snapshot:
    """Hold the round's lock to get a consistent one."""
    pools = list(pools_of(round))
    submitted = round.applications.filter(state=Application.State.SUBMITTED)
    facts = {
        pk: (score, revision, kind == Stream.Kind.SMALL)
        for pk, score, revision, kind in submitted.values_list(
            "pk", score_in_force(), "revision", "stream__kind"
        )
    }
    fixed_ids = set(fixed_awards(round).values_list("application", flat=True))
    fixed = fixed_amounts(round, pools)
    values = round.rgu_values.in_bulk()

    inputs, claims, revisions, unscored = [], [], {}, set()
    for line in RequestLine.objects.filter(application__in=submitted).defer("review_reason"):
        if not line.amount or line.application_id not in facts:
            continue
        score, revision, is_small = facts[line.application_id]
        is_fixed = line.application_id in fixed_ids
        if is_small and not is_fixed:
            continue
        if score is None and not is_small:
            unscored.add(line.application_id)
            continue
        line.gpu = values[line.gpu_id]
        claim = _claim(line, score or Decimal(0), pools)
        if not is_small:
            inputs.append(claim)
        claims.append(_with_decision(claim, fixed.get(line.pk, {})) if is_fixed else claim)
        revisions[claim["application"]] = revision

    head = {
        "format": FORMAT,
        "policy": round.policy,
        "pools": [{"id": pool.key, "capacity": f"{pool.capacity:.2f}"} for pool in pools],
    }
    inputs_hash = sha256(as_text({**head, "claims": inputs, "unscored": sorted(unscored)}))
    return Snapshot({**head, "claims": claims}, inputs_hash, revisions, sorted(unscored))


def fixed_amounts(round: Round, pools: list[RoundPool]) -> dict[int, dict[str, str]]:
    """What the committees have fixed, by the id of the request line and then by pool."""
    keys = {pool.pk: pool.key for pool in pools}
    parts = AwardPart.objects.filter(award__in=fixed_awards(round), amount__gt=0).order_by("pool__key")
    amounts: dict[int, dict[str, str]] = {}
    for line, pool, amount in parts.values_list("line", "pool", "amount"):
        amounts.setdefault(line, {})[keys[pool]] = f"{amount:.2f}"
    return amounts


def _claim(line: RequestLine, score: Decimal, pools: list[RoundPool]) -> Document:
    claim = {
        "id": line.claim_id,
        "application": number_of(line.application_id),
        "score": f"{score:.2f}",
        "requested": f"{line.amount:.2f}",
        "pools": [pool.key for pool in acceptable_pools(line, pools)],
    }
    if line.minimum_amount:
        claim["minimum"] = f"{line.minimum_amount:.2f}"
    return claim


def _with_decision(claim: Document, fixed: dict[str, str]) -> Document:
    """A pool that the award was moved to joins the claim's list."""
    return {**claim, "pools": list(dict.fromkeys([*claim["pools"], *fixed])), "fixed": fixed}
