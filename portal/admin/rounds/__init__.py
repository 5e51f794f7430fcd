"""Setting up rounds."""

from portal.admin.rounds import overview

__all__ = ["overview"]
