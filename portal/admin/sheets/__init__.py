"""Exports and imports, for a round and for the whole site."""

from portal.admin.sheets import pages

__all__ = ["pages"]
