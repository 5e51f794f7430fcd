"""The locustfile of `benchmarks.load`. Each visitor has the form open, and sends what its script would."""

import json
import os
import re
import time
from pathlib import Path
from urllib.parse import urlencode

import gevent
from locust import FastHttpUser, events, task
from locust.exception import StopUser

FOLDER = Path(os.environ["LOAD_FOLDER"])
PLAN = json.loads((FOLDER / "plan.json").read_text())
HIDDEN = re.compile(r'<input type="hidden" name="(version|csrfmiddlewaretoken)" value="(\w+)"')
DIGEST = re.compile(PLAN["digest"])
# Time for locust to make its users, so that all keep to one clock.
START = time.monotonic() + 3

waiting, finished, requests = list(PLAN["visitors"]), [], []


@events.request.add_listener
def note(name, response_time, exception, **_):
    requests.append({"name": name, "ms": response_time, "error": exception and repr(exception)})


@events.quitting.add_listener
def hand_back(**_):
    (FOLDER / "outcome.json").write_text(json.dumps({"visitors": finished, "requests": requests}))


class Applicant(FastHttpUser):
    network_timeout = connection_timeout = 20
    max_retries = 0
    concurrency = 2

    @task
    def visit(self):
        # Locust's own `allow_redirects=False` is undone by the first of two clicks to come back.
        self.client.client.redirect_response_codes = frozenset()
        self.me = waiting.pop() | {"receipts": [], "failed": False}
        for sequence, moment in enumerate(self.me["moments"], 1):
            gevent.sleep(max(0, START + moment - time.monotonic()))
            self.autosave(sequence)
        if self.me["clicks"]:
            self.submit()
        finished.append(self.me)
        if len(finished) == len(PLAN["visitors"]):
            gevent.spawn(self.environment.runner.quit)
        raise StopUser

    def ask(self, name, path, status, body=None, accept="text/html"):
        """As a proxy would pass it on: over a connection of its own."""
        headers = PLAN["headers"] | {
            "Accept": accept,
            "Accept-Language": self.me["language"],
            "Connection": "close",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": self.me["cookie"],
        }
        method = "POST" if body else "GET"
        options = {"name": name, "data": body, "headers": headers}
        with self.client.request(method, path, catch_response=True, **options) as response:
            if response.status_code == status:
                return response
            response.failure(f"status {response.status_code}")
        self.me["failed"] = True
        return None

    def autosave(self, sequence):
        """Every save adds to the summary, and every fifth changes the request too."""
        me = self.me
        typed = {
            "summary": me["first_summary"] + " more" * sequence,
            "lines.0.gpu_years": 20 + sequence // 5,
            "shown": [":".join(pair) for pair in me["shown"].items()],
        }
        about = {"version": me["version"], "page": "load", "sequence": sequence}
        body = f"{me['unchanged']}&{urlencode(typed | about, doseq=True)}"
        if response := self.ask("autosave", me["edit"], 200, body, "application/json"):
            answer = response.json()
            me.update(version=answer["version"], summary=typed["summary"])
            me["shown"].update(DIGEST.findall("".join(answer["parts"].values())))

    def submit(self):
        if not (page := self.ask("preview", self.me["preview"], 200)):
            return
        click = (self.ask, "submit", self.me["preview"], 302, urlencode(dict(HIDDEN.findall(page.text))))
        answers = [done.get() for done in [gevent.spawn(*click) for _ in range(self.me["clicks"])]]
        self.me["receipts"] = [answer.headers["Location"] for answer in answers if answer is not None]
        self.me["submitted_after"] = time.monotonic() - START
        if self.me["receipts"]:
            self.ask("receipt", self.me["receipts"][-1], 200)
