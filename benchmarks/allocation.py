"""Time the allocation rule on synthetic rounds, beside one general LP and beside JSON alone."""

import json
import random
import resource
import sys
import time

import highspy
import numpy as np

from competitions.solvers.allocation import allocate, weight_at

CURVE = [["2.1", "0.1"], ["5.0", "1"]]
LP_SECONDS = 10


def synthetic_round(applications, method="scaled", all_or_nothing=False, pool_count=5, longest=None):
    """Demand is about four times capacity. Lists are as in a national round, or random up to `longest`."""
    rng = random.Random(1)
    pools = [f"pool-{n:02}" for n in range(pool_count)]
    claims = []
    for number in range(applications):
        score = f"{min(5, max(1, rng.gauss(3.5, 0.7))):.1f}"
        for line in range(rng.choice([1, 1, 1, 2])):
            requested, first = max(0.5, rng.lognormvariate(3.7, 1.25)), rng.choice(pools)
            listed = [first, *(pool for pool in rng.choice([[], pools, pools[1:]]) if pool != first)]
            claim = {"id": f"{number:06}-{line}", "application": f"{number:06}", "score": score}
            claim["requested"] = f"{requested:.2f}"
            claim["pools"] = rng.sample(pools, rng.randint(1, longest)) if longest else listed
            if all_or_nothing or rng.random() < 0.085:
                claim["minimum"] = f"{requested * (1 if all_or_nothing else rng.uniform(0.2, 0.8)):.2f}"
            claims.append(claim)
    each = 25 * applications / pool_count
    return {
        "format": 1,
        "policy": {"method": method, "curve": CURVE, "damping": "0.15", "floor": "8"},
        "pools": [{"id": pool, "capacity": f"{each * rng.uniform(0.5, 1.5):.2f}"} for pool in pools],
        "claims": claims,
    }


def timed(work, repeats):
    """The best wall-clock time and the best CPU time."""
    times = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    return tuple(map(min, zip(*times, strict=True)))


def one_lp(snapshot):
    """Only the greatest weighted total: no fairness, floors, minimums or placement."""
    claims, pools = snapshot["claims"], snapshot["pools"]
    row = {pool["id"]: len(claims) + n for n, pool in enumerate(pools)}
    weights = {score: weight_at(CURVE, score) for score in {claim["score"] for claim in claims}}
    rows = np.array([(n, row[pool]) for n, claim in enumerate(claims) for pool in claim["pools"]], np.int32)
    costs = np.array([-weights[claim["score"]] for claim in claims])[rows[:, 0]]
    limits = np.array([c["requested"] for c in claims] + [pool["capacity"] for pool in pools], float)
    highs, count = highspy.Highs(), len(rows)
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("time_limit", float(LP_SECONDS))
    highs.addRows(len(limits), np.zeros(len(limits)), limits, 0, [], [], [])
    starts = np.arange(0, 2 * count, 2, dtype=np.int32)
    highs.addCols(
        count, costs, np.zeros(count), limits[rows[:, 0]], 2 * count, starts, rows.ravel(), np.ones(2 * count)
    )
    wall, _ = timed(highs.run, 1)
    return f"{wall:.3f} s ({highs.modelStatusToString(highs.getModelStatus())})"


def json_alone(snapshot):
    text, result = json.dumps(snapshot), allocate(snapshot)
    return f"{timed(lambda: (json.loads(text), json.dumps(result)), 2)[0]:.3f} s"


def measure(label, snapshot, target, repeats=2):
    wall, cpu = timed(lambda: allocate(snapshot), repeats)
    goal = f"; target {target} s" if target else ""
    print(f"{label}, {len(snapshot['claims']):,} claims: {wall:.3f} s (CPU {cpu:.3f} s){goal}", flush=True)
    return wall


def main():
    small = measure("700 applications", synthetic_round(700), 0.025, 20)
    middle = measure("7,000 applications", synthetic_round(7000), None, 3)
    large = measure("70,000 applications", synthetic_round(70_000), 2)
    met = [small < 0.025, large < 2, middle / small <= 13, large / middle <= 13]
    print(f"Ten times the claims: {middle / small:.1f}, then {large / middle:.1f} times the time; target 13")
    for label, target, options in [
        ("ranked", 2, {"method": "ranked"}),
        ("all-or-nothing", 2, {"all_or_nothing": True}),
        ("40 pools, random lists of up to 5", 5, {"pool_count": 40, "longest": 5}),
        ("40 pools, random lists of up to 40", 5, {"pool_count": 40, "longest": 40}),
    ]:
        met.append(measure(f"70,000, {label}", synthetic_round(70_000, **options), target, 1) < target)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"Peak memory, snapshots included: {megabytes:.0f} MB; target 1,000 MB", flush=True)
    for applications in (700, 7000, 70_000):
        snapshot = synthetic_round(applications)
        print(
            f"{applications:,}: JSON in and out {json_alone(snapshot)}; one HiGHS LP {one_lp(snapshot)}",
            flush=True,
        )
    return 0 if all(met) and megabytes < 1000 else 1


if __name__ == "__main__":
    sys.exit(main())
