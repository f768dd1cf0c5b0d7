"""Reads the lists of angles and times that ALMotion's interpolations take."""

from itertools import pairwise
from typing import Any

from simulator.refusal import Refusal
from simulator.robot.curves import Handle, Key
from simulator.services.values import as_list, joint_names, numbers


def timed_keys(names: Any, value_lists: Any, time_lists: Any) -> dict[str, list[Key]]:
    joints = joint_names(names)
    rows = zip(joints, _rows(value_lists, len(joints)), _rows(time_lists, len(joints)), strict=True)
    return {
        joint: list(map(Key, _times(times, len(values)), numbers(values))) for joint, values, times in rows
    }


def bezier_keys(names: Any, time_lists: Any, key_lists: Any) -> dict[str, list[Key]]:
    joints = joint_names(names)
    if len(as_list(key_lists)) != len(joints):
        raise Refusal(f"Expected a list of keys for each of the {len(joints)} joints.")
    rows = zip(joints, map(as_list, as_list(key_lists)), _rows(time_lists, len(joints)), strict=True)
    return {joint: list(map(_bezier_key, _times(times, len(keys)), keys)) for joint, keys, times in rows}


def _rows(value: Any, joint_count: int) -> list[list[Any]]:
    """A list for each joint. A flat list is one joint's whole row, or else one item a joint."""
    items = as_list(value)
    if joint_count == 1 and not any(isinstance(item, list | tuple) for item in items):
        return [items]
    if len(items) not in (1, joint_count):
        raise Refusal(f"Expected a list for each of the {joint_count} joints, not {len(items)}.")
    return [as_list(item) for item in items] * (joint_count // len(items))


def _times(row: list[Any], key_count: int) -> list[float]:
    times_s = numbers(row)
    if not times_s or len(times_s) != key_count:
        raise Refusal("Each joint needs as many times as values, and at least one.")
    if any(later <= earlier for earlier, later in pairwise([0.0, *times_s])):
        raise Refusal("Times must be above zero and increasing.")
    return times_s


def _bezier_key(time_s: float, key: Any) -> Key:
    parts = as_list(key)
    if len(parts) not in (1, 3):
        raise Refusal("A key is [angle, [type, dTime, dAngle], [type, dTime, dAngle]].")
    return Key(time_s, numbers(parts[0], 1)[0], *map(_handle, parts[1:]))


def _handle(value: Any) -> Handle:
    _, time_s, angle_rad = numbers(value, 3)
    return time_s, angle_rad
