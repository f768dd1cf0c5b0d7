"""What a force network is shown, in training and in use."""

from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from robot_app.perception.frame import Image

Region = tuple[float, ...]
"""Left, top, width and height, as shares of the picture."""
WHOLE: Region = (0.0, 0.0, 1.0, 1.0)

Input = Literal["change", "frames"]


def crop(rgb: Image, region: Region, side: int) -> Image:
    height, width = rgb.shape[:2]
    left, top = min(round(region[0] * width), width - 1), min(round(region[1] * height), height - 1)
    part = rgb[top : top + max(1, round(region[3] * height)), left : left + max(1, round(region[2] * width))]
    return np.asarray(cv2.resize(part, (side, side), interpolation=cv2.INTER_AREA), np.uint8)


def network_input(pictures: Image, rest: Image, kind: Input) -> NDArray[np.float32]:
    """Crops of shape (count, side, side, 3), channels first and with the room's brightness taken out."""
    values = pictures.astype(np.float32)
    if kind == "frames":
        values = values / (values.mean((1, 2, 3), keepdims=True) + 1) - 1
    else:
        # The median follows the camera's exposure, and not the part that is being pressed.
        ratios = (values[:, ::3, ::3, 1] + 4) / (rest[::3, ::3, 1] + np.float32(4))
        gains = np.median(ratios.reshape(len(values), -1), axis=1)[:, None, None, None]
        values = (values / gains - rest) / np.float32(rest.mean() + 1)
    return np.asarray(values.transpose(0, 3, 1, 2))


def window_rows(times_s: NDArray[np.float64], end_s: float, length: int, step_s: float) -> NDArray[np.intp]:
    """The frame that was showing at each of `length` evenly spaced times up to `end_s`.

    A slow camera's frames repeat and a fast one's are skipped, so that a window always spans the same time.
    """
    wanted_s = end_s - step_s * np.arange(length)[::-1]
    showing = np.searchsorted(times_s, np.minimum(wanted_s + step_s / 2, end_s), side="right") - 1
    return np.asarray(showing.clip(min=0))
