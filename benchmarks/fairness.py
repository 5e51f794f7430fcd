"""Compare the rule with two simpler ways to share out the demo's round, which is synthetic."""

import json
from collections import defaultdict
from decimal import Decimal
from importlib import import_module
from itertools import combinations

from benchmarks.site import empty_site
from competitions.solvers.allocation import allocate

# Like applications have one line, no minimum, the same score, and sizes within this ratio.
LIKE_SIZE = Decimal("1.1")


def by_the_rule(snapshot):
    return {entry["id"]: Decimal(entry["awarded"]) for entry in allocate(snapshot)["awards"]}


def each_cluster_alone(snapshot):
    """The same curve, damping and floor, but nothing leaves its first choice."""
    claims = [
        claim if "fixed" in claim else claim | {"pools": claim["pools"][:1]} for claim in snapshot["claims"]
    ]
    return by_the_rule(snapshot | {"claims": claims})


def first_come(snapshot, order):
    """In order of submission, each eligible claim takes all it can from the pools that it accepts."""
    free = {pool["id"]: Decimal(pool["capacity"]) for pool in snapshot["pools"]}
    awarded = {}
    for claim in sorted(
        snapshot["claims"], key=lambda claim: ("fixed" not in claim, order[claim["application"]])
    ):
        if "fixed" in claim:
            taken = {pool: Decimal(amount) for pool, amount in claim["fixed"].items()}
        else:
            taken, wanted = {}, Decimal(claim["requested"]) * is_eligible(claim, snapshot)
            for pool in claim["pools"]:
                taken[pool] = min(free[pool], wanted - sum(taken.values()))
            if sum(taken.values()) < Decimal(claim.get("minimum", 0)):
                taken = {}
        for pool, amount in taken.items():
            free[pool] -= amount
        awarded[claim["id"]] = sum(taken.values())
    return awarded


def is_eligible(claim, snapshot):
    return "fixed" not in claim and Decimal(claim["score"]) >= Decimal(snapshot["policy"]["curve"][0][0])


def like_pairs(snapshot):
    claims_of = defaultdict(list)
    for claim in snapshot["claims"]:
        claims_of[claim["application"]].append(claim)
    plain = [own[0] for own in claims_of.values() if len(own) == 1 and "minimum" not in own[0]]
    for pair in combinations([claim for claim in plain if is_eligible(claim, snapshot)], 2):
        small, large = sorted(Decimal(claim["requested"]) for claim in pair)
        if pair[0]["score"] == pair[1]["score"] and large <= small * LIKE_SIZE:
            yield pair


def widest_gap(pairs, awarded):
    """In percentage points of the share of the request."""
    shares = [[awarded[claim["id"]] / Decimal(claim["requested"]) for claim in pair] for pair in pairs]
    return 100 * max((abs(first - second) for first, second in shares), default=0)


def report(snapshot, order, group_of):
    capacity = sum(Decimal(pool["capacity"]) for pool in snapshot["pools"])
    eligible = [claim for claim in snapshot["claims"] if is_eligible(claim, snapshot)]
    groups = {group_of[claim["application"]] for claim in eligible}
    pairs = list(like_pairs(snapshot))
    same_pools = [pair for pair in pairs if set(pair[0]["pools"]) == set(pair[1]["pools"])]
    print(f"Synthetic round: {len(order)} applications, {len(groups)} groups that reach the cut-off.")
    print(
        f"{len(pairs)} pairs of like applications, of which {len(same_pools)} also accept the same pools.\n"
    )
    print(
        "| Method | Idle capacity | Eligible groups served | Widest gap, same pools | Widest gap, any pools |"
    )
    print("| --- | --: | --: | --: | --: |")
    for name, awarded in [
        ("Prorata's rule", by_the_rule(snapshot)),
        ("Scaling each cluster alone", each_cluster_alone(snapshot)),
        ("First come, first served", first_come(snapshot, order)),
    ]:
        served = {group_of[claim["application"]] for claim in eligible if awarded[claim["id"]]}
        print(
            f"| {name} | {1 - sum(awarded.values()) / capacity:.2%} | {len(served) / len(groups):.1%} "
            f"| {widest_gap(same_pools, awarded):.1f} points | {widest_gap(pairs, awarded):.1f} points |"
        )


def main():
    with empty_site():
        import_module("portal.demo.seed").seed_demo(700, lambda step: None)
        round = import_module("competitions.rounds.models").Round.objects.get(slug="demo-deciding")
        snapshot = json.loads(round.runs.first().documents.snapshot)
        applications = list(round.applications.filter(state="submitted").order_by("submitted_at", "pk"))
    order = {application.number: place for place, application in enumerate(applications)}
    report(snapshot, order, {application.number: application.group_id for application in applications})


if __name__ == "__main__":
    main()
