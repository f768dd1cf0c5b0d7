"""A sponge on the table in front of the robot, dented by a finger."""

import math

import cv2
import numpy as np
from cv2.typing import MatLike

from simulator.drawing.lens import NEAR_M, Lens
from simulator.drawing.looks import APPEARANCES, Bgr, darker
from simulator.drawing.sheet import SUBPIXEL_BITS, Points, oval, to_subpixels
from simulator.people.pressing import Squeeze

_AHEAD_M, _TABLE_M = 0.3, -0.22
_HALF_WIDTH_M, _HEIGHT_M, _DEPTH_M = 0.06, 0.055, 0.04
_FINGER_M = 0.009
_SOFTNESS_N = 8.0
_TABLE = np.array([(0.1, -0.4), (0.9, -0.4), (0.9, 0.4), (0.1, 0.4)])
_CLOTH, _FOAM, _PAD = (176, 150, 128), (60, 208, 240), (84, 140, 60)
_PORES = np.random.default_rng(0).uniform((-0.92, 0.25), (0.92, 0.92), (26, 2))


def paint_sponge(frame_bgr: MatLike, lens: Lens, squeeze: Squeeze) -> None:
    def fill(outline_m: Points, color: Bgr) -> None:
        if (outline_px := lens.outline_px(outline_m)) is not None:
            cv2.fillPoly(frame_bgr, [to_subpixels(outline_px)], color, cv2.LINE_AA, SUBPIXEL_BITS)

    def foam(across: Points | float, up: Points | float, back_m: float = 0.0) -> Points:
        """Where a point of the front face is now. `across` runs from -1 to 1, and `up` from 0 to 1."""
        sunk = 0.8 * (1 - math.exp(-squeeze.force_n / _SOFTNESS_N))
        dent = sunk * (0.25 + 0.75 * np.exp(-(((across - squeeze.across) / 0.45) ** 2)))
        left_m = across * _HALF_WIDTH_M * (1 + 0.3 * sunk * up * (1 - up))
        parts = np.broadcast_arrays(_AHEAD_M + back_m, left_m, _TABLE_M + _HEIGHT_M * up * (1 - dent))
        return np.column_stack(parts)

    along = np.linspace(-1, 1, 25)
    fill(np.column_stack([_TABLE, np.full(4, _TABLE_M)]), _CLOTH)
    fill(np.concatenate([foam(along, 1), foam(along[::-1], 1, _DEPTH_M)]), darker(_FOAM, 1.06))
    for low, high, color in ((0.0, 1.0, darker(_FOAM, 0.88)), (0.0, 0.18, _PAD)):
        side = np.linspace(low, high, 6)
        fill(
            np.concatenate([foam(along, high), foam(1, side[::-1]), foam(along[::-1], low), foam(-1, side)]),
            color,
        )
    for across, up in _PORES:
        fill(foam(*oval(across, up, 0.03, 0.04)[::4].T), darker(_FOAM, 0.62))
    if squeeze.reach:
        tip_m = foam(squeeze.across, 1, _DEPTH_M / 3)[0] + (0, 0, _FINGER_M / 2 + 0.14 * (1 - squeeze.reach))
        _paint_finger(frame_bgr, lens, tip_m, APPEARANCES[squeeze.look].skin)


def _paint_finger(frame_bgr: MatLike, lens: Lens, tip_m: Points, skin: Bgr) -> None:
    joints_m = lens.seen(tip_m + np.array([(0, 0, 0), (0.02, 0, 0.06), (0.1, -0.02, 0.1)]))
    if joints_m[:, 0].min() > NEAR_M:
        tip, knuckle, wrist = (tuple(point) for point in to_subpixels(lens.to_px(joints_m)).tolist())
        finger_px = round(2 * _FINGER_M * lens.focal_px[0] / joints_m[0, 0])
        for start, end, width_px in ((knuckle, wrist, 3 * finger_px), (tip, knuckle, finger_px)):
            cv2.line(frame_bgr, start, end, darker(skin, 0.9), width_px, cv2.LINE_AA, SUBPIXEL_BITS)
