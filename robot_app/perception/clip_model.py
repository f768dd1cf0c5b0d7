"""Recognises behaviors in windows of frames with an exported LRe Trans. Training shares its preprocessing."""

import math
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from robot_app.errors import UserError
from robot_app.labels import BACKGROUND
from robot_app.perception.frame import Frame, Image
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

SCORE_EVERY_S = 0.25
MAX_FRAME_GAP_S = 0.6
MAX_HEAD_TURN_RAD = 0.03
MIN_PROBABILITY = 0.8
WINDOWS_TO_FIRE = 2
ENDED_AFTER_S = 1.0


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


@dataclass(frozen=True)
class _Shot:
    t: float
    pixels: Image
    head_rad: tuple[float, float]


@dataclass
class _Occurrence:
    began_t: float
    last_seen_t: float
    windows: int = 0


class ClipRecognizer:
    """Turns a stream of frames into behaviors, each named once per occurrence."""

    def __init__(self, path: Path) -> None:
        self._model = ClipModel(path)
        self._format = self._model.format
        self.labels = [label for label in self._model.labels if label != BACKGROUND]
        self.reset()

    def reset(self) -> None:
        self._shots: deque[_Shot] = deque()
        self._occurrences: dict[str, _Occurrence] = {}
        self._scored_t = -math.inf

    def update(self, frame: Frame) -> dict[str, float]:
        """The behaviors that fire at this frame, each with the time at which it began."""
        self._remember(frame)
        if frame.t - self._shots[0].t < self._format.span_s or frame.t - self._scored_t < SCORE_EVERY_S:
            return {}
        self._scored_t = frame.t
        self._occurrences = {
            label: known
            for label, known in self._occurrences.items()
            if frame.t - known.last_seen_t <= ENDED_AFTER_S
        }
        times = np.array([shot.t for shot in self._shots])
        shots = [self._shots[index] for index in self._format.pick(times, frame.t)]
        window = np.array([shot.pixels for shot in shots])
        # A turning head moves the whole picture, which no training clip shows.
        if np.ptp([shot.head_rad for shot in shots], axis=0).max() > MAX_HEAD_TURN_RAD or is_still(window):
            return {}
        scores = self._model.scores(self._format.prepare(window)[None])[0]
        label = self._model.labels[scores.argmax()]
        if label == BACKGROUND or scores.max() < MIN_PROBABILITY:
            return {}
        if label not in self._occurrences:
            onset = next(index for index in range(len(window)) if not is_still(window[: index + 1]))
            self._occurrences[label] = _Occurrence(shots[onset].t, frame.t)
        occurrence = self._occurrences[label]
        occurrence.last_seen_t = frame.t
        occurrence.windows += 1
        return {label: occurrence.began_t} if occurrence.windows == WINDOWS_TO_FIRE else {}

    def _remember(self, frame: Frame) -> None:
        if self._shots and abs(frame.t - self._shots[-1].t) > MAX_FRAME_GAP_S:
            self.reset()
        t = max(frame.t, self._shots[-1].t) if self._shots else frame.t  # stamps can jitter backwards
        head_rad = (frame.head_yaw_rad, frame.head_pitch_rad)
        self._shots.append(_Shot(t, self._format.shrink(frame.rgb), head_rad))
        while len(self._shots) > 1 and frame.t - self._shots[1].t >= self._format.span_s:
            self._shots.popleft()
