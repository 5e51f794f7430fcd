from pathlib import Path

import pytest
from django.core.cache import caches
from django.utils import translation

pytest.register_assert_rewrite("tests.support.sites")
pytest_plugins = [
    "tests.support.browser",
    "tests.support.needs",
    "tests.support.processes",
    "tests.support.services",
    "tests.support.worker",
]
if (Path(__file__).parent / "cast/fixtures.py").exists():
    pytest_plugins.append("tests.cast.fixtures")


@pytest.fixture(autouse=True)
def _leave_no_trace():
    yield
    translation.deactivate()
    for cache in caches.all():
        cache.clear()
