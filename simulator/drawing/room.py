"""A playroom around the robot, as flat shapes on its walls and floor."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np
from cv2.typing import MatLike

from simulator.drawing.lens import Lens
from simulator.drawing.looks import Bgr
from simulator.drawing.sheet import SUBPIXEL_BITS, Points, oval, to_subpixels

_WALL_M = 3.2
_FLOOR_M = -0.95  # The robot is on a low table.
_WALL = (214, 228, 234)
_WHITE = (246, 248, 248)
_WOOD = (124, 164, 200)
_PASTELS = ((150, 160, 232), (140, 210, 240), (168, 204, 150), (220, 186, 140), (206, 166, 190))

_Shape = tuple[Points, Bgr]


def room_bgr(lens: Lens, size_px: tuple[int, int]) -> MatLike:
    width, height = size_px
    frame_bgr = np.tile(np.tile(np.array(_WALL, np.uint8), (width, 1)), (height, 1, 1))
    for outline_m, color in _shapes():
        outline_px = lens.outline_px(outline_m)
        if outline_px is not None:
            cv2.fillConvexPoly(frame_bgr, to_subpixels(outline_px), color, cv2.LINE_AA, SUBPIXEL_BITS)
    return frame_bgr


@cache
def _shapes() -> list[_Shape]:
    floor = _box(-_WALL_M, -_WALL_M, _WALL_M, _WALL_M)
    shapes: list[_Shape] = [(np.column_stack([floor, np.full(4, _FLOOR_M)]), (150, 184, 212))]
    for ahead, left in (1, 0), (0, 1), (0, -1), (-1, 0):
        for outline, color in _wall(furnished=ahead == 1):
            along_m, up_m = outline.T
            on_wall = [ahead * _WALL_M - left * along_m, left * _WALL_M + ahead * along_m, up_m]
            shapes.append((np.column_stack(on_wall), color))
    return shapes


def _wall(furnished: bool) -> Iterator[_Shape]:
    """Shapes in metres to the left of the wall's middle and above the robot's neck."""
    yield _box(-_WALL_M, _FLOOR_M, _WALL_M, -0.25), (196, 212, 190)
    yield _box(-_WALL_M, -0.27, _WALL_M, -0.23), _WHITE
    yield _box(0.75, 0.0, 1.75, 1.1), _WHITE
    for left_m in 0.8, 1.27:
        for up_m in 0.05, 0.57:
            yield _box(left_m, up_m, left_m + 0.43, up_m + 0.48), (244, 222, 184)
    if not furnished:
        return
    yield oval(1.5, 0.84, 0.11, 0.11), (160, 234, 252)
    yield _box(-1.75, 0.12, -0.8, 0.16), _WOOD
    for number, height_m in enumerate((0.26, 0.3, 0.22, 0.28, 0.24, 0.3, 0.2)):
        left_m = -1.0 - 0.085 * number
        yield _box(left_m, 0.16, left_m + 0.07, 0.16 + height_m), _PASTELS[number % len(_PASTELS)]
    for number in range(-6, 7):
        left_m, up_m = 0.28 * number, 1.22 + 0.006 * number**2
        flag = np.array([(left_m - 0.11, up_m), (left_m + 0.11, up_m + 0.009 * number), (left_m, up_m - 0.2)])
        yield flag, _PASTELS[number % len(_PASTELS)]


def _box(x_0: float, y_0: float, x_1: float, y_1: float) -> Points:
    return np.array([(x_0, y_0), (x_1, y_0), (x_1, y_1), (x_0, y_1)])
