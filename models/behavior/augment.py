"""Draws a training window: at another moment and pace, and seen from a little elsewhere."""

import math

import numpy as np

from models.behavior.footage import Example
from robot_app.perception.clip_model import Floats, WindowFormat

PACE_RANGE = 0.25
SLIP_SHARE = 0.15
ZOOM_RANGE = 0.2
STRETCH_RANGE = 0.15
TILT_RAD = math.radians(8)
SHIFT_SHARE = 0.18
# A robot on Wi-Fi sends far fewer frames than a clip holds.
KEEP_EVERY = (1, 1, 1, 1, 2, 3, 4, 6)


def draw_window(example: Example, form: WindowFormat, random: np.random.Generator, *, mirror: bool) -> Floats:
    def within(limit: float) -> float:
        return random.uniform(-limit, limit)

    speed = math.exp(within(PACE_RANGE))
    end_t = random.choice(example.window_ends)
    if example.footage.clip.frames is None:
        # Past a clip's ends its first or last frame is held, as when someone stands waiting.
        end_t += form.span_s * ((speed - 1) / 2 + within(SLIP_SHARE))
    zoom, stretch, tilt_rad = math.exp(within(ZOOM_RANGE)), math.exp(within(STRETCH_RANGE)), within(TILT_RAD)
    across = zoom * stretch * (random.choice((-1, 1)) if mirror else 1)
    cos, sin = math.cos(tilt_rad), math.sin(tilt_rad)
    warp = [[across * cos, -zoom * sin, within(SHIFT_SHARE)], [across * sin, zoom * cos, within(SHIFT_SHARE)]]
    every = int(random.choice(KEEP_EVERY))
    kept = slice(random.integers(min(every, len(example.footage.times))), None, every)
    window = example.footage.pixels[kept][form.pick(example.footage.times[kept], end_t, speed)]
    return form.prepare(window, np.array(warp))
