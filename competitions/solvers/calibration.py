"""Estimate how harsh or generous each reviewer is, and take that out of the scores.

The model is `score = application's quality + reviewer's offset + noise`. Offsets are learned only from
applications that reviewers share, so someone who was dealt weak applications is not taken for harsh. They
are shrunk toward zero, the more so for a reviewer with few reviews, and for a panel whose differences look
like noise: the amount of shrinkage is the most probable one given the scores (restricted likelihood).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# Shrinkage is the variance of noise over that of offsets. It acts as so many imagined reviews in which the
# reviewer agreed with the others. The weak prior keeps a tiny panel from fitting its own noise.
_SHRINKAGES = np.geomspace(0.1, 1000, 81)
_USUAL_SHRINKAGE = 3.0
_LOG_SHRINKAGE_SPREAD = 1.5


@dataclass(frozen=True)
class Calibration:
    scores: dict[int, float]
    """By application: the mean of its scores once each reviewer's offset is removed."""
    offsets: dict[int, float]
    """By reviewer: negative for a harsh one, positive for a generous one."""


def calibrate(reviews: Sequence[tuple[int, int, float]]) -> Calibration:
    """Calibrate one panel's (application, reviewer, score) triples."""
    if not reviews:
        return Calibration({}, {})
    application_ids, reviewer_ids, values = zip(*reviews, strict=True)
    applications, application = np.unique(application_ids, return_inverse=True)
    reviewers, reviewer = np.unique(reviewer_ids, return_inverse=True)
    scores = np.array(values, dtype=float)
    counts = np.bincount(application)

    departures = scores - (np.bincount(application, scores) / counts)[application]
    offsets = _offsets(
        _overlap(application, reviewer),
        totals=np.bincount(reviewer, departures),
        squares=float(departures @ departures),
        freedom=len(scores) - len(applications),
    )
    calibrated = np.bincount(application, scores - offsets[reviewer]) / counts
    return Calibration(
        scores=dict(zip(applications.tolist(), calibrated.tolist(), strict=True)),
        offsets=dict(zip(reviewers.tolist(), offsets.tolist(), strict=True)),
    )


def _overlap(application: NDArray, reviewer: NDArray) -> NDArray:
    """The normal equations of the offsets, with the applications' qualities eliminated."""
    matrix = np.diag(np.bincount(reviewer).astype(float))
    order = np.argsort(application, kind="stable")
    sizes = np.bincount(application)[application[order]]
    for size in np.unique(sizes):
        panels = reviewer[order][sizes == size].reshape(-1, size)
        np.subtract.at(matrix, (panels[:, :, None], panels[:, None, :]), 1 / size)
    return matrix


def _offsets(overlap: NDArray, totals: NDArray, squares: float, freedom: int) -> NDArray:
    if squares < 1e-12:  # nobody shares an application, or all who do agree
        return np.zeros(len(totals))
    strengths, directions = np.linalg.eigh(overlap)
    projected = directions.T @ totals
    shrinkage = _SHRINKAGES[:, None]
    unexplained = squares - (projected**2 / (strengths + shrinkage)).sum(axis=1)
    deviance = (
        freedom * np.log(unexplained)
        + np.log1p(strengths / shrinkage).sum(axis=1)
        + (np.log(_SHRINKAGES / _USUAL_SHRINKAGE) / _LOG_SHRINKAGE_SPREAD) ** 2
    )
    return directions @ (projected / (strengths + _SHRINKAGES[deviance.argmin()]))
