"""Setting up rounds."""

from portal.admin.rounds import capacity, lifecycle, overview, parts, policy

__all__ = ["capacity", "lifecycle", "overview", "parts", "policy"]
