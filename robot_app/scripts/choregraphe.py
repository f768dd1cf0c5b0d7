"""Reads the joint curves in Choregraphe's files. Its Python is parsed, never run."""

import ast
import math
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from robot_app.errors import BadFile, Problem, UserError
from robot_app.files.text import read_bytes
from robot_app.scripts.motion import Curve

Animation = dict[str, Curve]
"""Per joint, (seconds, radians). Bezier handles are left out; NAOqi smooths the curve itself."""

# The rest of an export is Python 2, which no current parser reads.
_APPEND = re.compile(r"^[ \t]*(names|times|keys)\.append\(([^()]*)\)", re.MULTILINE)
_IN_DEGREES = {"0": True, "degree": True, "1": False, "dimensionless": False, "radian": False}


def read_animations(path: Path) -> dict[str, Animation]:
    """By name; a .xar can hold several."""
    content = read_bytes(path)
    match path.suffix.lower():
        case ".py":
            found = {path.stem: _from_python(path, content.decode("utf-8-sig", errors="replace"))}
        case ".xar" | ".qianim":
            found = dict(_from_xml(path, content))
        case _:
            raise UserError(f"Cannot import {path}.", "Give a .py export, a .xar or a .qianim.")
    animations = {name: animation for name, animation in found.items() if animation}
    if not animations:
        raise UserError(f"{path} holds no joint curves.", "In Choregraphe, export the motion of a timeline.")
    return animations


def _from_python(path: Path, text: str) -> Animation:
    animation: Animation = {}
    joint = ""
    times: list[float] = []
    for found in _APPEND.finditer(text):
        try:
            value = ast.literal_eval(found[2].strip())
            if found[1] == "names":
                joint, times = str(value), []
            elif found[1] == "times":
                times = [_finite(t) for t in value]
            else:
                angles = [_finite(key[0] if isinstance(key, list) else key) for key in value]
                animation[joint] = list(zip(times, angles, strict=True))
        except (ValueError, SyntaxError, TypeError, IndexError, MemoryError, RecursionError) as error:
            line = text.count("\n", 0, found.start()) + 1
            raise BadFile(
                Problem(str(path), line, "Expected plain numbers here, one for each time.")
            ) from error
    return animation


def _from_xml(path: Path, content: bytes) -> Iterator[tuple[str, Animation]]:
    try:
        root = ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        raise BadFile(Problem(str(path), error.position[0], "This is not well-formed XML.")) from error
    if curves := root.findall("{*}ActuatorCurve") or root.findall("{*}ActuatorList/{*}ActuatorCurve"):
        yield (
            path.stem,
            _from_curves(path, curves, next((v for k, v in root.attrib.items() if k.endswith("fps")), "")),
        )
    timelines = [
        (box.get("name", ""), timeline.get("fps", ""), curves)
        for box in root.iterfind(".//{*}Box")
        for timeline in box.iterfind("{*}Timeline")
        if (curves := timeline.findall("{*}ActuatorList/{*}ActuatorCurve"))
    ]
    for number, (name, fps, curves) in enumerate(timelines, 1):
        label = path.stem if len(timelines) == 1 else f"{path.stem}_{number}_{name}"
        yield label, _from_curves(path, curves, fps)


def _from_curves(path: Path, curves: list[ElementTree.Element], fps: str) -> Animation:
    animation: Animation = {}
    for curve in curves:
        joint = curve.get("actuator", "")
        if curve.get("mute") in ("1", "true"):
            continue
        try:
            in_degrees = _IN_DEGREES[curve.get("unit", "0").replace("-1", "0")] and not joint.endswith("Hand")
            rate, scale = _finite(curve.get("fps", fps)), math.radians(1) if in_degrees else 1.0
            keys = [
                (_finite(key.get("frame")) / rate, _finite(key.get("value")) * scale)
                for key in curve.iterfind("{*}Key")
            ]
        except (KeyError, TypeError, ValueError, ZeroDivisionError) as error:
            if curve.get("unit") == "meter":
                continue  # not a joint
            raise UserError(
                f"{path}: the curve of {joint} lacks a known unit, a frame rate or a number."
            ) from error
        if keys:
            animation[joint] = keys
    return animation


def _finite(value: object) -> float:
    number = float(value)  # type: ignore[arg-type]
    if not math.isfinite(number):
        raise ValueError(value)
    return number
