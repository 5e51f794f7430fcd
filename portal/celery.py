"""The Celery application: `celery -A portal worker` and `celery -A portal beat` find it here."""

import os

from celery import Celery
from kombu.transport import TRANSPORT_ALIASES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
TRANSPORT_ALIASES["sqla"] = "portal.broker:Transport"

app = Celery("prorata")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
