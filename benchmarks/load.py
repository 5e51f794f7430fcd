"""The last minute before a deadline: some applicants type while others save, preview and submit.

It runs the commands of docker-compose.yml in production mode, with a Redis and a mail server of its own,
all on loopback. DATABASE_URL names the PostgreSQL server. It needs the `dev` and `load` dependency groups.
"""

import json
import math
import os
import secrets
import statistics
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import psutil

from benchmarks.postgres import analyze, postgres_site
from tests.support.processes import Process, wait_until
from tests.support.services import MailServer, Redis
from tests.support.sites import COMPOSE, Site

TARGET_MS = 500
# These submit before the minute that is measured.
EARLY = 40
# How long locust may overrun, and then how long the worker may take over the mail.
GRACE_SECONDS = 30
MAIL_SECONDS = 120


def start_site(stack, folder):
    def start(*command, **options):
        process = Process(command, folder / f"{secrets.token_hex(4)}.log", **options)
        stack.callback(process.kill_group)
        return process

    redis, mail = Redis(start, folder), MailServer()
    redis.start()
    mail.start()
    stack.callback(mail.stop)
    shared = {name: os.environ[name] for name in ("DATABASE_URL", "SECRET_KEY")}
    site = Site(start, folder, CELERY_BROKER_URL=redis.url, EMAIL_URL=mail.url, **shared)
    del site.env["PRORATA_SWEEP_SECONDS"]
    site.start("web", "worker", "scheduler")
    site.wait_until_healthy()
    apply_cpu_shares(site.running["worker"], COMPOSE["worker"]["cpu_shares"])
    return site, mail


def apply_cpu_shares(process, shares):
    """As Docker would. Linux weighs a process at 1,024, and at a fifth less for each step of niceness."""
    steps, parent = round(math.log(shares / 1024, 0.8)), psutil.Process(process.pid)
    for each in [parent, *parent.children(recursive=True)]:
        each.nice(steps)
    # Where the kernel groups processes by session, it is the group's niceness that counts.
    if (group := Path(f"/proc/{process.pid}/autogroup")).exists():
        group.write_text(str(steps))


def warm_up(site, visitors):
    """On deadline night no process is fresh: some others have saved and submitted before."""

    def apply(me):
        def ask(path, body=None, accept="text/html"):
            form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"https://{site.host}"}
            headers = form | {"Cookie": me["cookie"], "Accept": accept, "Accept-Language": me["language"]}
            response = site.request("POST" if body else "GET", path, headers, data=body)
            response.raise_for_status()
            return response

        typed = f"{me['unchanged']}&summary=Early&lines.0.gpu_years=20&version={me['version']}"
        version = ask(me["edit"], typed, "application/json").json()["version"]
        ask(me["preview"])
        ask(ask(me["preview"], f"{me['unchanged']}&version={version}").headers["Location"])

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(apply, visitors))


def cpu_seconds(process):
    parent = psutil.Process(process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in [parent, *parent.children(recursive=True)])


def run_locust(site, folder, visitors, seconds, digest):
    headers = {"Host": site.host, "Origin": f"https://{site.host}", "X-Forwarded-Proto": "https"}
    (folder / "plan.json").write_text(
        json.dumps({"headers": headers, "visitors": visitors, "digest": digest})
    )
    locust = site.processes(
        *(sys.executable, "-m", "locust", "--headless", "--only-summary"),
        *("--locustfile", Path(__file__).with_name("load_visitors.py")),
        *("--host", f"http://127.0.0.1:{site.port}", "--run-time", seconds + GRACE_SECONDS),
        *("--users", len(visitors), "--spawn-rate", len(visitors)),
        env=os.environ | {"LOAD_FOLDER": str(folder)},
    )
    locust.wait(seconds + 2 * GRACE_SECONDS)
    if not (folder / "outcome.json").exists():
        raise SystemExit(locust.output)
    return json.loads((folder / "outcome.json").read_text())


def report_times(requests):
    """Prints the table, and returns the 95th percentile of all requests."""
    print(f"{'Request':10}{'count':>7}{'errors':>8}{'median':>8}{'95%':>7}{'worst':>7}  (ms)")
    for name in ("autosave", "preview", "submit", "receipt", "all"):
        some = [request for request in requests if name in (request["name"], "all")]
        if len(times := [request["ms"] for request in some]) < 2:
            continue
        errors, cuts = sum(bool(request["error"]) for request in some), statistics.quantiles(times, n=20)
        print(f"{name:10}{len(some):7}{errors:8}{cuts[9]:8.0f}{cuts[18]:7.0f}{max(times):7.0f}")
    return cuts[18]


def measure(stack, folder, typists, submitters, seconds):
    """Whether every target was met."""
    cast = import_module("benchmarks.load_cast")
    planned = cast.plan_visits(typists, EARLY + submitters, seconds)
    early, planned = planned[:EARLY], planned[EARLY:]
    analyze()
    site, mail = start_site(stack, folder)
    warm_up(site, early)
    wait_until(lambda: len(mail.received) >= EARLY)
    mail.received.clear()
    before = {name: cpu_seconds(site.running[name]) for name in ("web", "worker")}
    print(f"{typists} applicants type and {submitters} submit in {seconds} s, on {os.cpu_count()} cores")
    psutil.cpu_percent()
    outcome = run_locust(site, folder, planned, seconds, cast.DIGEST)
    busy = psutil.cpu_percent()
    spent = {name: cpu_seconds(site.running[name]) - start for name, start in before.items()}
    ended = time.monotonic()
    wait_until(lambda: not cast.mail_is_pending() or time.sleep(1), MAIL_SECONDS)
    mail_lag = time.monotonic() - ended

    visitors, slow = outcome["visitors"], report_times(outcome["requests"])
    errors = Counter(f"{each['name']}: {each['error']}" for each in outcome["requests"] if each["error"])
    faults = cast.faults(visitors, mail.received)
    in_time = sum(bool(each["receipts"]) and each["submitted_after"] <= seconds for each in visitors)
    print(f"95% of requests took under {slow:.0f} ms (target {TARGET_MS})")
    print(f"Submitted within {seconds} s: {in_time} (target {submitters})")
    print(f"Applicants cut short by the time limit: {len(planned) - len(visitors)} (target 0)")
    print(f"Errors: {errors.total()} (target 0)", dict(errors) or "")
    print(f"Lost or doubled: {faults.total()} (target 0)", dict(faults) or "")
    print(f"Mail: {len(mail.received)} sent, the last {mail_lag:.0f} s after the load ended")
    print(f"Cores {busy:.0f}% busy. CPU time: web {spent['web']:.0f} s, worker {spent['worker']:.0f} s")
    complete = in_time == submitters and len(visitors) == len(planned)
    return slow < TARGET_MS and complete and not errors and not faults


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--typists", type=int, default=200)
    parser.add_argument("--submitters", type=int, default=700)
    parser.add_argument("--seconds", type=int, default=60)
    options = vars(parser.parse_args())
    # The sessions that this process makes must be good on the site.
    os.environ["SECRET_KEY"] = secrets.token_urlsafe(50)
    with postgres_site() as folder, ExitStack() as stack:
        return 0 if measure(stack, folder, **options) else 1


if __name__ == "__main__":
    sys.exit(main())
