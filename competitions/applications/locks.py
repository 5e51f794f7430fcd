"""The order in which rows are locked."""

from competitions.applications.models import Application
from competitions.base.records import locked


def locked_with_round(application: Application) -> Application:
    """Lock the round and then the application, for a change that a run or publication depends on."""
    round = locked(application.round)
    application = locked(application, "stream", "group", "pi")
    application.round = round
    return application
