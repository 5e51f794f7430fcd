"""The list of awards, and what a committee does with each."""

from portal.admin.awards import bulk, grants, listing, trimming, verbs

__all__ = ["bulk", "grants", "listing", "trimming", "verbs"]
