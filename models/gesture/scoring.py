"""Scores a model as it is used: recordings are played as streams, and every firing counts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from models.gesture.recording import Recording, Span
from robot_app.labels import BACKGROUND
from robot_app.perception.conduct.motion import Motion
from robot_app.perception.conduct.skeleton_recognizer import SkeletonRecognizer

LATE_S = 1.0
"""How long after a gesture's end a firing still belongs to it."""


@dataclass
class Tally:
    delays_s: list[float] = field(default_factory=list)
    """One for each occurrence that fired, from its start."""
    missed: int = 0
    false: Counter[str] = field(default_factory=Counter)
    """By what the person was doing. A second firing in one occurrence is false too."""

    @property
    def f1(self) -> float:
        hits = len(self.delays_s)
        return 2 * hits / max(1, 2 * hits + self.missed + self.false.total())

    def figures(self) -> dict[str, object]:
        delays_s = np.array(self.delays_s)
        figures = {
            "f1": round(self.f1, 3),
            "fired": len(delays_s),
            "missed": self.missed,
            "false": dict(self.false),
        }
        if self.delays_s:
            figures["median_delay_s"] = round(float(np.median(delays_s)), 2)
            figures["share_within_1_s"] = round(float((delays_s <= 1).mean()), 2)
        return figures


def score(
    recognizer: SkeletonRecognizer, streams: Iterable[tuple[Motion, tuple[Span, ...]]]
) -> dict[str, Tally]:
    tallies = {label: Tally() for label in recognizer.labels if label != BACKGROUND}
    for motion, spans in streams:
        recognizer.reset()
        waiting = [span for span in spans if span.label in tallies]
        for skeleton in motion:
            for name in recognizer.update(skeleton):
                if hit := next((s for s in waiting if s.label == name and _during(s, skeleton.t)), None):
                    waiting.remove(hit)
                    tallies[name].delays_s.append(skeleton.t - hit.start_t)
                else:
                    doing = next((s.label for s in reversed(spans) if _during(s, skeleton.t)), BACKGROUND)
                    tallies[name].false[doing] += 1
        for span in waiting:
            tallies[span.label].missed += 1
    return tallies


def score_at(recognizer: SkeletonRecognizer, recordings: Iterable[Recording], fps: float) -> dict[str, Tally]:
    return score(recognizer, ((recording.as_filmed(fps), recording.spans) for recording in recordings))


def _during(span: Span, t: float) -> bool:
    return span.start_t <= t <= span.end_t + LATE_S
