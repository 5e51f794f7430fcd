from competitions.applications.models.applications import Application
from competitions.applications.models.conflicts import Conflict, StandIn
from competitions.applications.models.lines import RequestLine

__all__ = ["Application", "Conflict", "RequestLine", "StandIn"]
