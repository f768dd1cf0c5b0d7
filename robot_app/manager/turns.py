"""What the interpreter asks for, and what it gets back."""

from dataclasses import dataclass

from robot_app.manager.stage import Performance
from robot_app.messages.commands import Decider, Result
from robot_app.scripts.dialogue import Press

NOTHING = ("nothing", "")
"""The way of answering by keeping still and silent."""


@dataclass(frozen=True)
class Question:
    answers: tuple[str, ...]
    ways: dict[tuple[str, str], str]
    """From ("word", "yes"), ("touch", "head") and the like to the answer that it gives."""
    poses: tuple[tuple[str, str, str], ...]
    """The answer, the motion to copy, and whether mirrored."""
    timeout_s: float
    assenting: str = ""
    """The answer that gives the child's assent, if this question asks for it."""
    presses: tuple[tuple[str, Press], ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(name for kind, name in self.ways if kind == "word")


@dataclass(frozen=True)
class Turn:
    performance: Performance
    question: Question | None = None
    wait_s: float = 0.0
    mirror: bool = False
    reactions: bool = False
    again: Performance | None = None
    """What "again" repeats, when `performance` is only a request to speak up."""


@dataclass(frozen=True)
class Reply:
    result: Result = "answered"
    answer: str = ""
    decided_by: Decider = ""
    via: str = ""
    response_s: float | None = None
