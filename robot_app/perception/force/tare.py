"""Keeps the picture of the object at rest, as a scale keeps its zero."""

import cv2

from robot_app.perception.force.scene import thumbnail
from robot_app.perception.frame import Image

STILL_S = 2.0
STILL_LEVELS = 6
SURELY_PRESSED = 0.06
"""A picture is no zero if it is this much nearer to a pressed picture than to a resting one."""


class Tare:
    """Takes the first picture, and then any that has lain still and unpressed: light drifts and sponges slide."""

    def __init__(self) -> None:
        self.rest: Image | None = None
        self._still: tuple[float, Image] | None = None

    def update(self, t: float, picture: Image, from_resting: float, from_pressed: float) -> None:
        small = thumbnail(picture)
        if self._still is None or cv2.absdiff(small, self._still[1]).max() > STILL_LEVELS:
            self._still = t, small
        if self.rest is None:
            self.rest = picture if from_resting - from_pressed < SURELY_PRESSED else None
        elif t - self._still[0] >= STILL_S and from_resting < from_pressed:
            self.rest, self._still = picture, None
