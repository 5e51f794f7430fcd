"""Running the allocation, and auditing a run."""

from portal.admin.runs import pages, starting

__all__ = ["pages", "starting"]
