"""Finding a request's session and its user. Every request does both, so the queries are prepared."""

from typing import Any

from allauth.account import auth_backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, Error, connections
from django.db.models import QuerySet
from django.utils import timezone

from competitions.base.prepared import prepared
from competitions.people.models import User


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _sessions_as_health_check(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _users(user_id)), None)


def _sessions_as_health_check(key: str) -> list[Session]:
    """It is a request's first query, and only reads, so it can take the place of Django's `SELECT 1`."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    if connection.connection and not connection.health_check_done and not connection.in_atomic_block:
        connection.health_check_done = True
        try:
            return _sessions(key)
        except Error:
            connection.close()
    return _sessions(key)


@prepared
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _users(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk).order_by()
