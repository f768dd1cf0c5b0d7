"""A joint's path through time, as cubic Bezier segments between keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

Handle = tuple[float, float]
"""An offset from its key, in seconds and radians."""


@dataclass(frozen=True)
class Key:
    time_s: float
    angle_rad: float
    before: Handle | None = None
    after: Handle | None = None
    """Where handles are left out, the curve is smooth and never overshoots a key."""


class Curve:
    def __init__(self, start_rad: float, keys: Sequence[Key]) -> None:
        self.keys = [Key(0.0, start_rad), *keys]
        self.duration_s = keys[-1].time_s
        self._secants = [(b.angle_rad - a.angle_rad) / (b.time_s - a.time_s) for a, b in pairwise(self.keys)]
        self._slopes = [0.0, *(_gentle_slope(a, b) for a, b in pairwise(self._secants)), 0.0]

    def top_speed_rad_s(self) -> float:
        """The highest mean speed between two keys."""
        return max(map(abs, self._secants))

    def angle_at(self, time_s: float) -> float:
        for index, (start, end) in enumerate(pairwise(self.keys)):
            if time_s < end.time_s:
                third_s = (end.time_s - start.time_s) / 3
                out_s, out_rad = start.after or (third_s, third_s * self._slopes[index])
                in_s, in_rad = end.before or (-third_s, -third_s * self._slopes[index + 1])
                share = _solve((start.time_s, start.time_s + out_s, end.time_s + in_s, end.time_s), time_s)
                angles = start.angle_rad, start.angle_rad + out_rad, end.angle_rad + in_rad, end.angle_rad
                return _bezier(angles, share)
        return self.keys[-1].angle_rad


def _gentle_slope(before: float, after: float) -> float:
    return 2 * before * after / (before + after) if before * after > 0 else 0.0


def _bezier(points: tuple[float, float, float, float], share: float) -> float:
    a, b, c, d = points
    rest = 1 - share
    return rest**3 * a + 3 * rest * share * (rest * b + share * c) + share**3 * d


def _solve(points: tuple[float, float, float, float], value: float) -> float:
    low, high = 0.0, 1.0
    for _ in range(12):
        middle = (low + high) / 2
        low, high = (middle, high) if _bezier(points, middle) < value else (low, middle)
    return (low + high) / 2
