"""Time a page of 100 awards from the API, through every middleware, in a synthetic round."""

import statistics
import time
from argparse import ArgumentParser
from importlib import import_module

from django.test import Client

from benchmarks.runs import scored_round
from benchmarks.site import empty_site

TARGET_MS = 60
REPEATS = 15


def client_for_a_round(size):
    round, manager = scored_round(size)
    run = import_module("competitions.awards.services.runs").start_run(manager, round)
    import_module("competitions.journal.jobs").run_job(run.job_id)
    _token, secret = import_module("competitions.people.services.tokens").create_token(manager, name="Timing")
    return round, Client(headers={"Authorization": f"Bearer {secret}", "Host": "localhost"})


def measure(client, url):
    """The median wall and CPU milliseconds."""
    samples = []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        response = client.get(url)
        samples.append((time.perf_counter() - wall, time.process_time() - cpu))
        if response.status_code != 200 or len(response.json()["results"]) != 100:
            raise RuntimeError(f"{url} did not give 100 results.")
    return [1000 * statistics.median(column) for column in zip(*samples, strict=True)]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--applications", type=int, default=7000)
    size = parser.parse_args().applications
    with empty_site():
        round, client = client_for_a_round(size)
        late = round.awards.order_by("-pk")[100].pk
        pages = {
            "awards, first page": (f"awards/?round={round.slug}", TARGET_MS),
            "awards, last page": (f"awards/?round={round.slug}&after={late}", TARGET_MS),
            "applications, first page": (f"applications/?round={round.slug}", None),
        }
        print(f"100 of {size:,} records, median of {REPEATS}")
        for name, (path, target) in pages.items():
            wall, cpu = measure(client, f"/api/v1/{path}")
            print(f"{name:<26}{wall:6.1f} ms ({cpu:.1f} ms of CPU)", f"target {target} ms" if target else "")


if __name__ == "__main__":
    main()
