"""ALTracker."""

import math
from typing import Any

import numpy as np

from robot_app.body import Vector, nao
from simulator.refusal import NotSimulated, Refusal
from simulator.robot import kinematics
from simulator.services.service import Module, accepted, modelled, refused
from simulator.services.values import numbers, one_of, speed_fraction

_SIDES = {"LArm": "L", "RArm": "R", "Arms": "LR"}


class ALTracker(Module):
    @modelled
    async def lookAt(self, position: Any, *frame_speed_wholeBody: Any) -> None:
        """Turns the head only. The frame may be left out, as on 2.1."""
        *frame, speed, whole_body = numbers(frame_speed_wholeBody, 2 if len(frame_speed_wholeBody) < 3 else 3)
        if whole_body:
            raise NotSimulated("whole-body motion")
        ahead_m, left_m, up_m = self._seen_from("HeadYaw", position, frame)
        camera = kinematics.camera_from_neck("CameraTop", 0.0, 0.0)
        # The camera sits above the neck and tilts down, so pitch and line of sight differ.
        tilt_rad = -math.asin(camera[2, 0])
        rise_m = float(camera[:3, 2] @ camera[:3, 3])
        parallax_rad = math.asin(min(1.0, rise_m / max(math.hypot(ahead_m, left_m, up_m), rise_m)))
        pitch_rad = -math.atan2(up_m, math.hypot(ahead_m, left_m)) - tilt_rad + parallax_rad
        targets_rad = {"HeadYaw": math.atan2(left_m, ahead_m), "HeadPitch": pitch_rad}
        await self._robot.joints.move_to(targets_rad, speed_fraction(speed))

    @modelled
    async def pointAt(self, effector: str, position: Any, *frame_speed: Any) -> None:
        """Points with a straight arm."""
        *frame, speed = numbers(frame_speed, 1 if len(frame_speed) < 2 else 2)
        targets_rad = {}
        for side in _SIDES[one_of(effector, _SIDES, "an effector")]:
            ahead_m, left_m, up_m = self._seen_from(f"{side}ShoulderPitch", position, frame)
            targets_rad[f"{side}ShoulderPitch"] = -math.atan2(up_m, ahead_m)
            targets_rad[f"{side}ShoulderRoll"] = math.atan2(left_m, math.hypot(ahead_m, up_m))
            targets_rad[f"{side}ElbowRoll"] = 0.0
        await self._robot.joints.move_to(targets_rad, speed_fraction(speed))

    @refused
    def track(self, *_: Any) -> None:
        raise NotSimulated("the robot's own target detection")

    registerTarget = track

    @accepted
    def stopTracker(self) -> None:
        """It never tracks, so there is nothing to stop."""

    unregisterAllTargets = stopTracker

    @accepted
    def isActive(self) -> bool:
        return False

    def _seen_from(self, joint: str, position: Any, frame: list[float]) -> Vector:
        point_m = numbers(position, 3)
        if point_m[0] <= 0:
            raise Refusal("The position's x must be above zero.")
        angles_rad = self._robot.joints.angles_rad()
        torso = kinematics.torso_in(int(frame[0]) if frame else kinematics.FRAME_TORSO, angles_rad)
        x, y, z = np.linalg.solve(torso, [*point_m, 1.0])[:3] - nao().joints[joint].offset_m
        return float(x), float(y), float(z)
