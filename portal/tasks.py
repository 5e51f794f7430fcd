"""The site's own periodic duties."""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache

from competitions.journal.jobs import periodic

HEARTBEAT = "worker-heartbeat"
SWEEPS_MISSED = 6


@periodic
def beat_heart() -> None:
    """A sweep that gets here has passed through the scheduler, the broker and a worker."""
    cache.set(HEARTBEAT, True, SWEEPS_MISSED * settings.SWEEP_SECONDS)


def worker_is_alive() -> bool:
    return bool(cache.get(HEARTBEAT))


@periodic
def drop_expired_sessions() -> None:
    SessionStore.clear_expired()
