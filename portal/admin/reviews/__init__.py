"""Peer review: committees, assignment, reviews and final scores."""

from portal.admin.reviews import (
    assignment,
    committees,
    conflicts,
    criteria,
    progress,
    reviewers,
    score,
    scores,
    writing,
)

__all__ = [
    "assignment",
    "committees",
    "conflicts",
    "criteria",
    "progress",
    "reviewers",
    "score",
    "scores",
    "writing",
]
