"""Scores windows of frames with an exported LRe Trans. Training shares its preprocessing."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from robot_app.errors import UserError
from robot_app.perception.frame import Image
from robot_app.perception.onnx_model import OnnxModel

Times = NDArray[np.float64]
Floats = NDArray[np.float32]
Box = tuple[NDArray[np.float64], NDArray[np.float64]]
View = Literal["whole", "motion"]


MIN_CHANGE_LEVELS = 14
MIN_MOVING_SHARE = 0.002
MIN_CROP_SHARE = 0.35
CROP_MARGIN = 1.3
NOISE_LEVELS = 2.0
NOISE_MEDIANS = 3.0
MIN_DEVIATION = 0.1


@dataclass(frozen=True)
class WindowFormat:
    """How video becomes a network's input. An exported model carries its own."""

    frames: int
    span_s: float
    side: int
    colour: bool
    view: View

    @property
    def shape(self) -> tuple[int, int, int, int]:
        return self.frames, 3 if self.colour else 1, self.side, self.side

    @property
    def kept_side(self) -> int:
        """Leaves room to crop, where the view does."""
        return self.side * (2 if self.view == "motion" else 1)

    def shrink(self, rgb: Image) -> Image:
        """What is kept of a frame, as (kept_side, kept_side, colours)."""
        size = (self.kept_side, self.kept_side)
        pixels = rgb if self.colour else cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
        if self.view == "motion":
            small = cv2.medianBlur(small, 3)  # a speckle would pass for movement
        return np.asarray(small, np.uint8).reshape(*size, -1)

    def pick(self, times: Times, end_t: float, speed: float = 1.0) -> NDArray[np.intp]:
        """The frames nearest to evenly spaced moments, so that the frame rate does not matter."""
        moments = end_t + np.linspace(-self.span_s * speed, 0, self.frames)
        return np.searchsorted((times[:-1] + times[1:]) / 2, moments)

    def prepare(self, window: Image, warp: NDArray[np.float64] | None = None) -> Floats:
        """Standardises shrunk frames. Training passes a 2x3 `warp` of the view, which spans -1 to 1."""
        if self.view == "motion":
            pixels = _changes(self._crop(window, _box_around(movement(window)), warp))
        else:
            pixels = self._crop(window, _whole(self.side), warp).astype(np.float32, "C")
        pixels -= pixels.mean()
        pixels /= max(math.sqrt(np.vdot(pixels, pixels) / pixels.size), MIN_DEVIATION)
        return pixels

    def _crop(self, window: Image, box: Box, warp: NDArray[np.float64] | None) -> Image:
        centre, reach = box
        to_kept = reach[:, None] * (np.eye(2, 3) if warp is None else warp)
        to_kept[:, :2] *= 2 / self.side
        to_kept[:, 2] += centre - to_kept[:, :2].sum(axis=1) * (self.side - 1) / 2
        size, flags = (self.side, self.side), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        views = [cv2.warpAffine(frame, to_kept, size, None, flags, cv2.BORDER_REPLICATE) for frame in window]
        return np.array(views, np.uint8).reshape(self.frames, *size, -1).transpose(0, 3, 1, 2)


def _changes(pixels: Image) -> Floats:
    """How much each pixel changed since the frame before, which hides the room and the colour of clothes."""
    before = pixels[[1, *range(len(pixels) - 1)]]  # the first frame has none, and takes the second
    change = np.maximum(pixels, before) - np.minimum(pixels, before)
    noise = NOISE_LEVELS + NOISE_MEDIANS * float(np.median(change[:, :, ::8, ::8]))
    # The root keeps a hand in front of the body from drowning beside the outline's far greater contrast.
    by_level = np.sqrt((np.arange(256, dtype=np.float32) - noise).clip(min=0))
    return np.asarray(cv2.LUT(change.reshape(len(pixels), -1), by_level), np.float32).reshape(pixels.shape)


def movement(window: Image) -> NDArray[np.bool_]:
    """Where shrunk frames change by clearly more than the picture as a whole does from noise or light."""
    change = cv2.medianBlur((window.max(axis=0) - window.min(axis=0)).max(axis=-1), 3)
    return np.asarray(change > MIN_CHANGE_LEVELS + 1.5 * float(np.median(change[::4, ::4])))


def is_still(window: Image) -> bool:
    return bool(movement(window).mean() < MIN_MOVING_SHARE)


def _whole(side: int) -> Box:
    return np.full(2, (side - 1) / 2), np.full(2, side / 2)


def _box_around(moving: NDArray[np.bool_]) -> Box:
    """Centre and half size as (x, y). Percentiles keep stray pixels from stretching it."""
    side = len(moving)
    if not moving.any():
        return _whole(side)
    totals = (moving.sum(axis=axis).cumsum() for axis in (0, 1))
    edges = np.array([np.searchsorted(total, total[-1] * np.array([0.02, 0.98])) for total in totals])
    return edges.mean(axis=1), (np.ptp(edges, axis=1) * CROP_MARGIN).clip(side * MIN_CROP_SHARE, side) / 2


class ClipModel:
    def __init__(self, path: Path) -> None:
        self._model = OnnxModel(path, "behavior", ("labels", "input", "window", "seen"))
        metadata = self._model.metadata
        try:
            self.format = WindowFormat(**metadata["window"])
        except TypeError as error:
            raise UserError(f"{path} describes its input in an unknown way.", "Export it again.") from error
        self.labels: list[str] = metadata["labels"]
        self.seen_fingerprints = frozenset[str](metadata["seen"])

    def scores(self, prepared: Floats) -> Floats:
        """A row of probabilities per prepared window, in the order of `labels`."""
        return self._model.run(prepared)
