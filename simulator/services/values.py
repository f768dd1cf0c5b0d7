"""Reads NAOqi's loosely typed arguments, where one item may stand for a list and a chain for its joints."""

import math
from collections.abc import Collection
from typing import Any

from robot_app.body import nao
from simulator.refusal import Refusal

_GROUPS = {
    **nao().chains,
    "Body": tuple(nao().joints),
    "JointActuators": tuple(joint for joint in nao().joints if joint != "RHipYawPitch"),
    "Joints": tuple(joint for joint in nao().joints if not joint.endswith("Hand")),
    "Actuators": ("LHand", "RHand"),
}


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def texts(value: Any) -> list[str]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise Refusal("Expected a list of strings.")
    return list(value)


def numbers(value: Any, count: int | None = None) -> list[float]:
    items = as_list(value)
    if not all(isinstance(item, int | float) and math.isfinite(item) for item in items):
        raise Refusal("Expected a number or a list of numbers.")
    if count is not None and len(items) != count:
        raise Refusal(f"Expected {count} numbers, not {len(items)}.")
    return [float(item) for item in items]


def joint_names(names: Any) -> list[str]:
    joints: list[str] = []
    for name in texts(as_list(names)):
        if name not in _GROUPS and name not in nao().joints:
            raise Refusal(f"There is no joint or chain named '{name}'.")
        joints += _GROUPS.get(name, [name])
    if not joints:
        raise Refusal("No joint was named.")
    return joints


def per_joint(names: Any, values: Any) -> dict[str, float]:
    """One value for each joint, or one for them all."""
    joints, given = joint_names(names), numbers(values)
    return dict(
        zip(joints, numbers(given * len(joints) if len(given) == 1 else given, len(joints)), strict=True)
    )


def within(value: float, low: float, high: float, what: str) -> float:
    if not low <= value <= high:
        raise Refusal(f"{what} must be between {low:g} and {high:g}.")
    return value


def speed_fraction(value: float) -> float:
    if not 0 < value <= 1:
        raise Refusal("The fraction of maximum speed must be above 0 and at most 1.")
    return value


def one_of(value: str, choices: Collection[str], what: str) -> str:
    if value not in choices:
        raise Refusal(f"'{value}' is not {what}. Choose from: {', '.join(choices)}.")
    return value
