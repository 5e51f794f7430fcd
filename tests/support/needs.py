"""Skips the tests that this machine cannot run, saying what they need. With `--no-skips`, a skip fails."""

import os
import shutil

import pytest
from django.db import connection

from tests.support.browser import find_chromium

MARKER_OF_FIXTURE = {
    "new_page": "browser",
    "worker": "live",
    "processes": "live",
    "empty_postgres": "postgres",
    "redis_server": "redis",
}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def unmet_needs():
    """Maps each marker whose tests cannot run here to what is missing."""
    on_postgres = connection.vendor == "postgresql"
    has_slurm = all(map(shutil.which, ["slurmctld", "slurmdbd", "slurmd", "munged", "mariadbd", "ip"]))
    needs = {
        "browser": (find_chromium(), "Chromium: put it on PATH, or name it in CHROMIUM"),
        "slurm": (has_slurm and os.geteuid() == 0, "root, Slurm, MUNGE and MariaDB: see .ci/run"),
        "postgres": (on_postgres, "PostgreSQL: set DATABASE_URL"),
        "redis": (shutil.which("redis-server"), "redis-server on PATH"),
    }
    return {marker: need for marker, (met, need) in needs.items() if not met}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    unmet = unmet_needs()
    for item in items:
        for fixture in MARKER_OF_FIXTURE.keys() & set(getattr(item, "fixturenames", ())):
            item.add_marker(MARKER_OF_FIXTURE[fixture])
        for marker, need in unmet.items():
            if item.get_closest_marker(marker):
                item.add_marker(pytest.mark.skip(reason=f"needs {need}"))


def forbid_skip(report, config):
    if report.skipped and config.getoption("no_skips"):
        report.outcome = "failed"
        report.longrepr = f"Not run, which --no-skips forbids: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return forbid_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return forbid_skip((yield), collector.config)
