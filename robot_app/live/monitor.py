"""What a session looks like from outside, kept up to date for the terminal and the console."""

import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from robot_app.manager.manager import Manager
from robot_app.messages import commands, events
from robot_app.recording.story import Line, tell
from robot_app.scripts import markup


@dataclass(frozen=True)
class OpenQuestion:
    answers: dict[str, list[str]]
    """Each answer, with the ways in which the child can give it."""
    proposal: str | None
    deadline_t: float | None
    timeout_s: float


@dataclass
class Monitor:
    """Written by the session's thread only; viewers read whole values."""

    transcript: list[Line] = field(default_factory=list)
    saying: str = ""
    eyes: str = "white"
    step: tuple[str, str] | None = None
    visited: frozenset[tuple[str, str]] = frozenset()
    question: OpenQuestion | None = None
    holds: tuple[str, ...] = ()
    mode: str = ""
    assented: bool = False
    gestures: dict[str, float] = field(default_factory=dict)
    """When each was last seen."""
    peak_n: float | None = None
    delays_s: deque[float] = field(default_factory=lambda: deque(maxlen=2000))
    """From a frame's arrival to its command leaving."""

    def delay_ms(self, percentile: int) -> float | None:
        delays_s = list(self.delays_s)
        if len(delays_s) < 2:
            return None
        return 1000 * statistics.quantiles(delays_s, n=100, method="inclusive")[percentile - 1]

    def observe(self, event: events.Event, given: Sequence[commands.Command], manager: Manager) -> None:
        self.transcript += tell(event.t, event, given)
        if isinstance(event, events.GestureSeen):
            self.gestures = self.gestures | {event.gesture: event.t}
        if isinstance(event, events.Pressed):
            self.peak_n = event.peak_n
        for command in given:
            match command:
                case commands.Say():
                    self.saying = markup.plain(command.text)
                case commands.SetEyes():
                    self.eyes = command.colour
                case commands.LogStep():
                    self.step = (command.dialogue, command.step)
                    self.visited |= {self.step}
                case commands.LogAssent():
                    self.assented = command.given
        self.holds, self.mode = tuple(sorted(manager.holds)), manager.mode
        self.question = _open_question(manager)


def _open_question(manager: Manager) -> OpenQuestion | None:
    if not manager.conversation or not (question := manager.conversation.question):
        return None
    exchange = manager.conversation.exchange
    answers: dict[str, list[str]] = {answer: [] for answer in question.answers}
    for (kind, name), answer in question.ways.items():
        answers[answer].append(
            f"“{name}”" if kind == "word" else f"touch {name}" if kind == "touch" else name or kind
        )
    for answer, motion, _ in question.poses:
        answers[answer].append(f"pose {motion}")
    for answer, _ in question.presses:
        answers[answer].append("press")
    decided = exchange.proposal if exchange else None
    timed = exchange and exchange.prompt_end_t is not None and manager.mode == "autonomous"
    return OpenQuestion(
        answers,
        proposal=(decided.answer or decided.result) if decided else None,
        deadline_t=exchange.deadline_t if exchange and timed else None,
        timeout_s=question.timeout_s,
    )
