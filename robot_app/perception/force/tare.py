"""Keeps the picture of the object at rest, as a scale keeps its zero, for a model that reads the change from it."""

import cv2

from robot_app.perception.force.scene import thumbnail
from robot_app.perception.frame import Image

STILL_S = 2.0
STILL_LEVELS = 6
CLEARLY_NEARER = 0.6


class Tare:
    def __init__(self) -> None:
        self.rest: Image | None = None
        self._from_resting = 0.0
        self._still: tuple[float, Image] | None = None

    def update(self, t: float, picture: Image, apart: tuple[float, float], *, loaded: bool) -> bool:
        """`apart` is from the resting and the pressed training pictures. True if the zero turns out to be wrong."""
        from_resting, from_pressed = apart
        small = thumbnail(picture)
        if self._still is None or loaded or cv2.absdiff(small, self._still[1]).max() > STILL_LEVELS:
            self._still = t, small
        first = self.rest is None and from_pressed > CLEARLY_NEARER * from_resting
        better = from_resting < min(from_pressed, CLEARLY_NEARER * self._from_resting)
        drifted = self.rest is not None and t - self._still[0] >= STILL_S
        if first or better or drifted:
            self.rest, self._from_resting, self._still = picture, from_resting, None
        return better and loaded
