"""A throw-away site on the embedded defaults, for benchmarks that need the demo's data."""

import os
import tempfile
from contextlib import contextmanager

import django
from django.core.management import call_command


@contextmanager
def empty_site():
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "CELERY_BROKER_URL", "ALLOWED_HOSTS"):
            os.environ.pop(name, None)
        os.environ.update(DJANGO_SETTINGS_MODULE="portal.settings", PRORATA_DATA_DIR=folder)
        django.setup()
        call_command("migrate", verbosity=0)
        yield
