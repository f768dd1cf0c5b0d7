"""Turns a step's written answers into the question that is asked now."""

import math
from collections.abc import Callable, Mapping

from robot_app.manager.turns import NOTHING, Question
from robot_app.scripts.dialogue import Inputs
from robot_app.scripts.fields import alternatives, folded, in_language
from robot_app.scripts.script import Script


def question_of(
    script: Script,
    answers: Mapping[str, Inputs],
    timeout_s: float | None,
    fill: Callable[[str], str],
    assenting: str = "",
) -> Question:
    """Where two answers share a way, the first has it."""
    ways: dict[tuple[str, str], str] = {}
    poses = []
    for answer, inputs in answers.items():
        written = {
            "word": in_language(inputs.words, script.language),
            "touch": inputs.touch,
            "gesture": inputs.gesture,
            "expression": inputs.expression,
            "cue": inputs.cue,
        }
        for kind, templates in written.items():
            for name in (name for template in templates for name in alternatives(fill(template))):
                ways.setdefault((kind, name), answer)
        if inputs.nothing:
            ways.setdefault(NOTHING, answer)
        if inputs.pose and (pose := folded(fill(inputs.pose))) in script.motions:
            poses.append((answer, pose, inputs.mirrored))
    presses = tuple((answer, inputs.press) for answer, inputs in answers.items() if inputs.press)
    return Question(tuple(answers), ways, tuple(poses), timeout_s or math.inf, assenting, presses)
