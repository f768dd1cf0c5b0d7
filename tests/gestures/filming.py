"""Films the drawn child, and watches the film."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from robot_app.messages.percepts import Percept
from robot_app.perception.frame import Frame
from robot_app.perception.pipeline import Pipeline
from simulator.render import render_frame
from simulator.scenario import Scenario

START_S = 0.7


def child(
    *later: dict[str, Any], distance_m: float = 1.5, left_m: float = 0.0, **action: Any
) -> dict[str, Any]:
    """Does `action` at START_S."""
    return {"distance_m": distance_m, "left_m": left_m, "timeline": [{"at_s": START_S, **action}, *later]}


def film(
    *people: dict[str, Any],
    seconds: float,
    fps: float = 10,
    width_px: Callable[[float], int] = lambda t: 640,
    head_rad: Callable[[float], tuple[float, float]] = lambda t: (0.0, 0.0),
) -> Iterator[Frame]:
    scenario = Scenario.model_validate({"people": {f"person {n}": each for n, each in enumerate(people)}})
    for t in np.arange(0, seconds, 1 / fps).tolist():
        yaw_rad, pitch_rad = head_rad(t)
        size_px = (width_px(t), width_px(t) * 3 // 4)
        bgr = render_frame(scenario, t, size_px=size_px, head_yaw_rad=yaw_rad, head_pitch_rad=pitch_rad)
        yield Frame(t, np.ascontiguousarray(bgr[..., ::-1]), yaw_rad, pitch_rad)


def watch(pipeline: Pipeline, frames: Iterable[Frame]) -> list[Percept]:
    pipeline.reset()
    return [pipeline.process(frame) for frame in frames]


def gestures(percepts: Iterable[Percept]) -> list[str]:
    return [name for percept in percepts for name in percept.conduct.gestures]
