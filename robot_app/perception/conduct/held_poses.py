"""Gestures that are a pose of the arms, told by geometry. Lengths are in shoulder widths."""

import math
from typing import Literal

import numpy as np

from robot_app.labels import Gesture
from robot_app.perception.conduct.motion import MAX_GAP_S
from robot_app.perception.conduct.skeleton import ELBOW, LEFT, RIGHT, SIDES, WRIST, Skeleton

HOLD_S = 0.38
RELEASE_S = 0.5
STILL_WITHIN = 0.16
LEVEL_WITHIN_RAD = 0.5
UPRIGHT_WITHIN_RAD = 0.85

Place = Literal["up", "out", "low"]

_POSES: dict[tuple[Place | None, Place | None], Gesture] = {
    ("up", "up"): "arms_up",
    ("up", "low"): "raise_hand",
    ("low", "up"): "raise_hand",
    ("out", "out"): "arms_out",
    ("out", "low"): "point_left",
    ("low", "out"): "point_right",
}


class HeldPoses:
    """A pose fires once the wrists have kept still in it, so that passing through it does not count."""

    def __init__(self) -> None:
        self._entered: tuple[Gesture, float] | None = None
        self._still_since: Skeleton | None = None
        self._spent_t: dict[Gesture, float] = {}
        self._last_t = -math.inf

    def update(self, skeleton: Skeleton, *, in_moving_gesture: bool) -> dict[str, float]:
        now, pose = skeleton.t, pose_of(skeleton)
        watched_s, self._last_t = now - self._last_t, now
        if pose in self._spent_t or (pose and in_moving_gesture):  # a hand left up after a wave is not raised
            self._spent_t[pose] = now
        self._spent_t = {name: t for name, t in self._spent_t.items() if now - t < RELEASE_S}
        if pose is None or pose in self._spent_t:
            self._entered = None
            return {}
        if self._entered is None or self._entered[0] != pose or watched_s > MAX_GAP_S:
            self._entered, self._still_since = (pose, now), None
        if self._still_since is None or _moved(self._still_since, skeleton):
            self._still_since = skeleton
        if now - self._still_since.t < HOLD_S:
            return {}
        self._spent_t[pose] = now
        return {pose: self._entered[1]}


def pose_of(skeleton: Skeleton) -> Gesture | None:
    if not skeleton.frontal:
        return None
    if _crossed(skeleton):
        return "arms_crossed"
    return _POSES.get((_place(skeleton, LEFT), _place(skeleton, RIGHT)))


def _place(skeleton: Skeleton, side: int) -> Place | None:
    wrist_out, wrist_down = skeleton.offset(side, WRIST)
    if arm := skeleton.arm(side):
        if wrist_out > 1.4 and all(abs(limb_rad - math.pi / 2) < LEVEL_WITHIN_RAD for limb_rad in arm):
            return "out"
        clear_of_the_head = wrist_out > 0.45 or wrist_down < -1.2
        if wrist_down < -0.4 and clear_of_the_head and abs(arm[1] - math.pi) < UPRIGHT_WITHIN_RAD:
            return "up"
    if skeleton.seen[side, WRIST]:
        return "low" if wrist_down > 0.4 and (wrist_out < 1.4 or wrist_down > 1.0) else None
    # A hand below the picture's edge or a table is low. One that may be hidden elsewhere is anywhere.
    return "low" if min(wrist_down, skeleton.offset(side, ELBOW)[1]) > 0.4 else None


def _crossed(skeleton: Skeleton) -> bool:
    wrists = [skeleton.offset(side, WRIST) for side in SIDES]
    return (
        bool(skeleton.seen[:, ELBOW].all() and skeleton.seen[:, WRIST].any())
        and wrists[LEFT][0] + wrists[RIGHT][0] < -0.1
        and all(out < 0.15 and -0.3 < down < 1.05 for out, down in wrists)
    )


def _moved(before: Skeleton, after: Skeleton) -> bool:
    travel = np.linalg.norm(after.points[:, WRIST] - before.points[:, WRIST], axis=-1)
    return bool((travel > STILL_WITHIN)[before.seen[:, WRIST] & after.seen[:, WRIST]].any())
