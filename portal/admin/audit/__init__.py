"""The audit trail."""

from portal.admin.audit import listing

__all__ = ["listing"]
