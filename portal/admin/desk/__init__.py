"""The decision desk: a round's figures, other terms to try, and the committees' meetings."""

from portal.admin.desk import meeting, overview, scenarios, what_if

__all__ = ["meeting", "overview", "scenarios", "what_if"]
