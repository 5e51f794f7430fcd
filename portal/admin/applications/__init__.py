"""Applications, as staff see them."""

from portal.admin.applications import conflicts, listing, rulings, technical

__all__ = ["conflicts", "listing", "rulings", "technical"]
