"""Scores for classifiers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

CALIBRATION_BINS = 15

Classes = NDArray[np.intp]
Floats = NDArray[np.float64]


def confusion(truth: Classes, predicted: Classes, classes: int) -> Classes:
    """Rows are true classes, columns predicted ones."""
    return np.bincount(truth * classes + predicted, minlength=classes * classes).reshape(classes, classes)


def summary(counts: Classes, labels: Sequence[str]) -> dict[str, object]:
    """Classes with no example are left out of the means."""
    present = counts.sum(axis=1) > 0
    right, real, claimed = (
        counts.diagonal()[present],
        counts.sum(axis=1)[present],
        counts.sum(axis=0)[present],
    )
    names = [label for label, is_present in zip(labels, present, strict=True) if is_present]
    return {
        "examples": int(real.sum()),
        "accuracy": round(float(right.sum() / real.sum()), 4),
        "mean_recall": round(float((right / real).mean()), 4),
        "mean_f1": round(float((2 * right / (real + claimed)).mean()), 4),
        "recall": {name: f"{hit / n:.3f} of {n}" for name, hit, n in zip(names, right, real, strict=True)},
    }


def reliability(confidence: NDArray[np.float32], right: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
    """Mean confidence, accuracy and share of examples, in each equal-width bin that has any."""
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    counts = np.bincount(bins)
    used = counts > 0
    return (
        np.bincount(bins, confidence)[used] / counts[used],
        np.bincount(bins, right)[used] / counts[used],
        counts[used] / len(bins),
    )


def calibration_error(confidence: NDArray[np.float32], right: NDArray[np.bool_]) -> float:
    claimed, achieved, share = reliability(confidence, right)
    return float(np.abs(claimed - achieved) @ share)
