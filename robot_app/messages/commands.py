"""What the manager asks for. Each action ends in one ActionFinished, unless it is stopped."""

from dataclasses import dataclass
from typing import Literal

Result = Literal[
    "answered", "correct", "wrong", "not_heard", "not_understood", "unobserved", "skipped", "interrupted"
]
Decider = Literal["sensor", "operator", "timeout", ""]


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Action(Command):
    id: int


@dataclass(frozen=True)
class Say(Action):
    """`text` is in the markup of robot_app.scripts.markup, with `{name}` unfilled."""

    text: str
    animation: str = ""


@dataclass(frozen=True)
class Move(Action):
    """Head keyframes count from the gaze given here, unless the motion looks away."""

    motion: str
    yaw_rad: float = 0.0
    pitch_rad: float = 0.0


@dataclass(frozen=True)
class RunBehavior(Action):
    behavior: str
    timeout_s: float


@dataclass(frozen=True)
class RunTopic(Action):
    topic: str
    opening: str
    timeout_s: float


@dataclass(frozen=True)
class StopActions(Command):
    """Overtakes everything queued."""


@dataclass(frozen=True)
class Listen(Command):
    """No phrases closes the ears. The link also keeps them closed while the robot speaks."""

    phrases: tuple[str, ...]


@dataclass(frozen=True)
class LookAt(Command):
    yaw_rad: float
    pitch_rad: float


@dataclass(frozen=True)
class SetArms(Command):
    angles_rad: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class SetEyes(Command):
    colour: str


@dataclass(frozen=True)
class SetVolume(Command):
    percent: int


@dataclass(frozen=True)
class SetMotors(Command):
    """Head and arms only."""

    stiff: bool


@dataclass(frozen=True)
class FlashMarker(Command):
    pass


@dataclass(frozen=True)
class EndSession(Command):
    reason: Literal["completed", "ended_by_script", "assent_refused", "operator", "stuck"]


@dataclass(frozen=True)
class Notify(Command):
    """For the operator."""

    text: str


@dataclass(frozen=True)
class LogStep(Command):
    dialogue: str
    step: str


@dataclass(frozen=True)
class LogAssent(Command):
    given: bool


@dataclass(frozen=True)
class LogDeviation(Command):
    kind: str
    detail: str = ""


@dataclass(frozen=True)
class LogTrial(Command):
    """One question or trial. `attempts` has the result of the instruction and of each prompt."""

    number: int
    dialogue: str
    step: str
    used_from: str
    """The steps that led here through `use`, as dialogue/step, separated by spaces."""
    item: str
    result: Result
    answer: str
    decided_by: Decider
    via: str
    response_s: float | None
    attempts: tuple[Result, ...]
