"""Time reviewer assignment on synthetic panels, with every reviewer open to every application."""

import sys
import time

import numpy as np

from competitions.solvers.assignment import BARRED, BEST_MATCH, assign

TOPICS = 40
REVIEWS = 3
SIZES = [(700, 100, 2), (7000, 1000, 30)]


def panel(applications, reviewers, mean_limit):
    """Topics of unequal popularity, one to three for an application; 2% of pairs are in conflict."""
    random = np.random.default_rng(1)
    popularity = 1 / np.arange(2, TOPICS + 2)
    popularity /= popularity.sum()
    topics = np.zeros((applications, TOPICS))
    for row in topics:
        row[random.choice(TOPICS, random.integers(1, 4), replace=False, p=popularity)] = 1
    expertise = np.zeros((reviewers, TOPICS))
    for row in expertise:
        row[random.choice(TOPICS, 6, replace=False)] = random.integers(1, 4, 6) / 3
    match = np.rint(BEST_MATCH * (topics / topics.sum(axis=1, keepdims=True)) @ expertise.T).astype(np.int8)
    match[random.random(match.shape) < 0.02] = BARRED
    return match, random.integers(mean_limit - 10, mean_limit + 11, reviewers).tolist()


def main():
    missed = False
    for applications, reviewers, target in SIZES:
        for label, mean_limit in [("enough reviewers", 28), ("too few reviewers", 18)]:
            match, limits = panel(applications, reviewers, mean_limit)
            wall, cpu = time.perf_counter(), time.process_time()
            result = assign(match, [REVIEWS] * applications, limits)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            missed |= wall > target
            print(
                f"{applications} applications × {REVIEWS} over {reviewers}, {label}: {wall:.2f} s "
                f"(CPU {cpu:.2f} s; target {target} s), {len(result.pairs)} assigned, "
                f"loads {min(result.loads)} to {max(result.loads)}"
            )
    return missed


if __name__ == "__main__":
    sys.exit(main())
