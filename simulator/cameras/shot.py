"""Everything that decides one picture, frozen so that another thread can make it."""

import math
from dataclasses import dataclass

from simulator.options import Naoqi
from simulator.people.figure import Figure
from simulator.people.pressing import Squeeze

_V5 = (math.radians(60.9), math.radians(47.6))
_NAO6 = (math.radians(56.3), math.radians(43.7))
FIELDS_OF_VIEW_RAD = {Naoqi.V2_1: _V5, Naoqi.V2_8: _NAO6, Naoqi.VIRTUAL: _NAO6}


@dataclass(frozen=True)
class Shot:
    size_px: tuple[int, int]
    """Width and height."""
    time_s: float
    figures: tuple[Figure, ...]
    head_yaw_rad: float = 0.0
    head_pitch_rad: float = 0.0
    camera: str = "CameraTop"
    field_of_view_rad: tuple[float, float] = _NAO6
    sponge: Squeeze | None = None
