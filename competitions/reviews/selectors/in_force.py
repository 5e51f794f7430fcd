"""The score that the allocation uses."""

from django.db.models.functions import Coalesce


def score_in_force(path: str = "") -> Coalesce:
    """An expression for an application's final score, or else the one that its renewal carries.

    `path` leads from the queried model to the application, such as `application__`.
    """
    return Coalesce(f"{path}final_score__value", f"{path}carried_score")
