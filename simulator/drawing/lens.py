"""Projects the room into the picture of a camera on the robot's head."""

import math

import numpy as np

from simulator.cameras.shot import Shot
from simulator.drawing.sheet import Points
from simulator.robot.kinematics import camera_from_neck

NEAR_M = 0.15


class Lens:
    def __init__(self, shot: Shot) -> None:
        self._pose = camera_from_neck(shot.camera, shot.head_yaw_rad, shot.head_pitch_rad)
        self._centre_px = (np.array(shot.size_px) - 1) / 2
        self.focal_px = np.array(
            [
                side / 2 / math.tan(angle / 2)
                for side, angle in zip(shot.size_px, shot.field_of_view_rad, strict=True)
            ]
        )

    def seen(self, points_m: Points) -> Points:
        """From the neck's frame to the camera's: depth, left, up."""
        return np.asarray((points_m - self._pose[:3, 3]) @ self._pose[:3, :3])

    def to_px(self, seen_m: Points) -> Points:
        return np.asarray(self._centre_px - self.focal_px * seen_m[..., 1:] / seen_m[..., :1])

    def outline_px(self, outline_m: Points) -> Points | None:
        """The part of a flat shape that is in front of the camera."""
        seen_m = self.seen(outline_m)
        in_front = seen_m[:, 0] > NEAR_M
        if not in_front.any():
            return None
        if not in_front.all():
            kept = []
            for start, end in zip(seen_m, np.roll(seen_m, -1, axis=0), strict=True):
                if start[0] > NEAR_M:
                    kept.append(start)
                if (start[0] > NEAR_M) != (end[0] > NEAR_M):
                    kept.append(start + (end - start) * (NEAR_M - start[0]) / (end[0] - start[0]))
            seen_m = np.array(kept)
        return self.to_px(seen_m)
