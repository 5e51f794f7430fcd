"""People and their groups."""

from portal.admin.people import lists, pis, standing

__all__ = ["lists", "pis", "standing"]
