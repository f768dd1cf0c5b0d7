"""Clips decoded into shrunk frames, and the windows that each offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from models.behavior.layouts import Clip
from models.behavior.noise import Noise
from robot_app.errors import UserError
from robot_app.files.media import read_video
from robot_app.perception.clip_model import Times, WindowFormat, is_still
from robot_app.perception.frame import Image

WINDOW_EVERY_S = 0.1
ROUNDING_S = 1e-3


@dataclass(frozen=True, eq=False)
class Footage:
    clip: Clip
    times: Times
    pixels: Image

    @property
    def length_s(self) -> float:
        return float(self.times[-1] - self.times[0])


@dataclass(frozen=True, eq=False)
class Example:
    footage: Footage
    truth: int
    window_ends: Times

    def window(self, form: WindowFormat, end_t: float) -> Image:
        return self.footage.pixels[form.pick(self.footage.times, end_t)]


def decode(clips: Sequence[Clip], form: WindowFormat, noise: Noise | None = None) -> list[Footage]:
    random = np.random.default_rng(0)

    def kept(rgb: Image) -> Image:
        if not noise:
            return form.shrink(rgb)
        # Added at the kept size, so that scaling down does not average it away.
        small = cv2.resize(rgb, (form.kept_side, form.kept_side), interpolation=cv2.INTER_AREA)
        return form.shrink(noise(np.asarray(small, np.uint8), random))

    @cache  # the segments of a recording share its frames
    def frames_of(path: Path) -> tuple[Times, Image]:
        times, pixels = zip(*((t, kept(rgb)) for t, rgb in read_video(path)), strict=True)
        return np.sort(times), np.array(pixels)  # an AVI's frames come in order, but its stamps may not

    return [Footage(clip, *frames_of(clip.path)) for clip in clips]


def examples(footages: Sequence[Footage], form: WindowFormat, labels: Sequence[str]) -> list[Example]:
    return [Example(each, labels.index(each.clip.label), _window_ends(each, form)) for each in footages]


def _window_ends(footage: Footage, form: WindowFormat) -> Times:
    clip, times = footage.clip, footage.times
    if footage.length_s < form.span_s - ROUNDING_S:
        cause = f"{clip.path} lasts {footage.length_s:.2f} s, less than one window of {form.span_s:.2f} s."
        raise UserError(cause, "Leave it out, or train on shorter windows with --set span_s=SECONDS.")
    if clip.frames is not None:
        if clip.frames.start >= len(times):
            cause = (
                f"{clip.path} has {len(times)} frames, but {clip.label} starts at {clip.frames.start + 1}."
            )
            raise UserError(cause, "Check that the video is whole, and that the transcription is its own.")
        # A window takes the label of its last frame, and may reach back before the segment.
        labelled = times[clip.frames.start : clip.frames.stop]
        return np.arange(labelled[0], labelled[-1] + ROUNDING_S, WINDOW_EVERY_S)
    ends = np.arange(times[0] + form.span_s, times[-1] + 2 * ROUNDING_S, WINDOW_EVERY_S)
    # Waiting before and after a behavior is not that behavior, and is never scored live.
    moving = [not is_still(footage.pixels[form.pick(times, end_t)]) for end_t in ends]
    return ends[moving] if any(moving) else ends
