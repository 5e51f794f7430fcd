"""People and their groups."""

from portal.admin.people import late_start, lists, pis, standing

__all__ = ["late_start", "lists", "pis", "standing"]
