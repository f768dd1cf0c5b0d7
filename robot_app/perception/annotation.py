"""Draws percepts on pictures."""

import cv2

from robot_app.messages.percepts import Percept
from robot_app.perception.frame import Image

PARTNER_RGB = (40, 200, 140)
BYSTANDER_RGB = (200, 200, 200)
GESTURE_SHOWN_S = 1.0


class Annotator:
    def __init__(self) -> None:
        self._gestures: dict[str, float] = {}

    def draw(self, rgb: Image, percept: Percept) -> Image:
        picture = rgb.copy()
        for face in percept.faces:
            x, y, width, height = face.box
            is_partner = percept.partner is None or percept.partner.id == face.id
            colour = PARTNER_RGB if is_partner else BYSTANDER_RGB
            cv2.rectangle(picture, (x, y), (x + width, y + height), colour, 2)
            _caption(picture, f"{face.id} {face.expression or ''}", x, y - 6, colour)
        self._gestures |= dict.fromkeys(percept.conduct.gestures, percept.t)
        if recent := [name for name, t in self._gestures.items() if percept.t - t < GESTURE_SHOWN_S]:
            _caption(picture, ", ".join(recent), 8, percept.height - 10, PARTNER_RGB)
        return picture


def _caption(picture: Image, text: str, x: int, y: int, colour: tuple[int, int, int]) -> None:
    scale = max(0.45, picture.shape[1] / 1100)
    for ink, thickness in (((0, 0, 0), 4), (colour, 1)):
        origin = (x, max(y, round(24 * scale)))
        cv2.putText(picture, text, origin, cv2.FONT_HERSHEY_DUPLEX, scale, ink, thickness, cv2.LINE_AA)
