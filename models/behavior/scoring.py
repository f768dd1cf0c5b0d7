"""Scores a classifier on held-out clips."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from models.behavior.footage import Example
from models.metrics import Classes, confusion
from robot_app.perception.clip_model import Floats, WindowFormat

Classifier = Callable[[Floats], Floats]

WINDOWS_AT_ONCE = 16


@dataclass(frozen=True)
class Confusions:
    clips: Classes
    """A clip's answer is the mean of its windows' probabilities."""
    windows: Classes


def score(classify: Classifier, examples: Sequence[Example], form: WindowFormat) -> Confusions:
    scores = [_window_scores(classify, example, form) for example in examples]
    truth, classes = np.array([example.truth for example in examples]), scores[0].shape[1]
    return Confusions(
        confusion(truth, np.array([each.mean(axis=0).argmax() for each in scores]), classes),
        confusion(truth.repeat([len(each) for each in scores]), np.vstack(scores).argmax(axis=1), classes),
    )


def _window_scores(classify: Classifier, example: Example, form: WindowFormat) -> Floats:
    ends = example.window_ends
    parts = np.split(ends, range(WINDOWS_AT_ONCE, len(ends), WINDOWS_AT_ONCE))
    batches = (np.array([form.prepare(example.window(form, end_t)) for end_t in part]) for part in parts)
    return np.vstack([classify(batch) for batch in batches])
