"""The site's health, its failed work and its outbox."""

from portal.admin.operations import outbox, status  # noqa: F401
