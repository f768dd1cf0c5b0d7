"""Where each part of the body is, from the joint angles."""

from collections.abc import Mapping

import cv2
import numpy as np
from numpy.typing import NDArray

from robot_app.body import Vector, nao
from simulator.refusal import Refusal

Transform = NDArray[np.float64]

FRAME_TORSO, FRAME_WORLD, FRAME_ROBOT = 0, 1, 2
CAMERAS = ("CameraTop", "CameraBottom")
_CAMERA_MOUNTS = {
    "CameraTop": ((0.05871, 0.0, 0.06364), 0.0209),
    "CameraBottom": ((0.05071, 0.0, 0.01774), 0.6929),
}
_SOLE_BELOW_ANKLE_M = 0.04519


def camera_from_neck(camera: str, yaw_rad: float, pitch_rad: float) -> Transform:
    offset_m, tilt_rad = _CAMERA_MOUNTS[camera]
    head = _link((0, 0, 0), (0, 0, 1), yaw_rad) @ _link((0, 0, 0), (0, 1, 0), pitch_rad)
    return head @ _link(offset_m, (0, 1, 0), tilt_rad)


def transform(name: str, frame: int, angles_rad: Mapping[str, float]) -> Transform:
    """The pose of a joint, a camera, the torso or the end of a chain."""
    return torso_in(frame, angles_rad) @ _from_torso(name, angles_rad)


def torso_in(frame: int, angles_rad: Mapping[str, float]) -> Transform:
    if frame == FRAME_TORSO:
        return np.eye(4)
    if frame not in (FRAME_WORLD, FRAME_ROBOT):  # The robot never walks, so these two are the same.
        raise Refusal(f"There is no frame {frame}.")
    left, right = _from_torso("LLeg", angles_rad), _from_torso("RLeg", angles_rad)
    ground = np.eye(4)
    turn = (cv2.Rodrigues(left[:3, :3])[0] + cv2.Rodrigues(right[:3, :3])[0]) / 2
    ground[:3, :3] = cv2.Rodrigues(turn)[0]
    ground[:3, 3] = (left[:3, 3] + right[:3, 3]) / 2
    return np.linalg.inv(ground).astype(np.float64)


def _from_torso(name: str, angles_rad: Mapping[str, float]) -> Transform:
    if name == "Torso":
        return np.eye(4)
    if name in CAMERAS:
        neck = _link(nao().joints["HeadYaw"].offset_m)
        return neck @ camera_from_neck(name, angles_rad["HeadYaw"], angles_rad["HeadPitch"])
    for chain, joints in nao().chains.items():
        if name == chain or name in joints:
            pose = np.eye(4)
            for joint in joints if name == chain else joints[: joints.index(name) + 1]:
                pose = pose @ _link(nao().joints[joint].offset_m, nao().joints[joint].axis, angles_rad[joint])
            return pose @ _link((0, 0, -_SOLE_BELOW_ANKLE_M)) if name in ("LLeg", "RLeg") else pose
    raise Refusal(f"There is no joint, chain or sensor named '{name}'.")


def _link(offset_m: Vector, axis: Vector = (0, 0, 0), angle_rad: float = 0.0) -> Transform:
    link = np.eye(4)
    link[:3, :3] = cv2.Rodrigues(np.array(axis, dtype=np.float64) * angle_rad)[0]
    link[:3, 3] = offset_m
    return link
