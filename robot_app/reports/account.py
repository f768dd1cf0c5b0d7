"""What happened in one session, as trials, stretches of time and remarks."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from robot_app.messages import commands, events
from robot_app.recording import layout
from robot_app.recording.reader import Moment, Recording, read_recording
from robot_app.recording.story import Line, tell
from robot_app.reports.corrections import read_corrections
from robot_app.scripts import markup

TIERS = ("step", "robot", "in view", "expression", "smile", "looking")


@dataclass(frozen=True)
class Span:
    start_s: float
    end_s: float
    label: str


@dataclass(frozen=True)
class Remark:
    t: float
    kind: str
    text: str


@dataclass(frozen=True)
class Trial:
    t: float
    logged: commands.LogTrial
    result: str
    answer: str
    excluded: bool = False
    correction: str = ""

    @property
    def prompts(self) -> int:
        return max(0, len(self.logged.attempts) - 1)

    @property
    def counts(self) -> bool:
        """Not excluded, and not one of the robot's questions about stopping or leaving."""
        return not self.excluded and not self.logged.dialogue.startswith("rules/")


@dataclass(frozen=True)
class Totals:
    questions: int
    correct: int
    wrong: int
    not_heard: int
    not_understood: int
    unobserved: int
    by_sensor: int
    by_operator: int
    by_timeout: int
    median_response_s: float | None


def response_times_s(trials: Iterable[Trial]) -> list[float]:
    """Without the operator's answers, which time a click and not the child."""
    sensed = (trial.logged for trial in trials if trial.counts and trial.logged.via != "operator")
    return [logged.response_s for logged in sensed if logged.response_s is not None]


def totals(trials: Iterable[Trial]) -> Totals:
    counted = [trial for trial in trials if trial.counts]
    results = [trial.result for trial in counted]
    deciders = [trial.logged.decided_by for trial in counted]
    times_s = response_times_s(counted)
    return Totals(
        len(counted),
        correct=results.count("correct"),
        wrong=results.count("wrong"),
        not_heard=results.count("not_heard"),
        not_understood=results.count("not_understood"),
        unobserved=results.count("unobserved"),
        by_sensor=deciders.count("sensor"),
        by_operator=deciders.count("operator"),
        by_timeout=deciders.count("timeout"),
        median_response_s=round(statistics.median(times_s), 3) if times_s else None,
    )


@dataclass
class Account:
    name: str
    header: layout.Header
    ending: str
    duration_s: float
    finished: bool
    trials: list[Trial] = field(default_factory=list)
    tiers: dict[str, list[Span]] = field(default_factory=lambda: {tier: [] for tier in TIERS})
    deviations: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    forces: list[events.ForceRead] = field(default_factory=list)
    presses: list[events.Pressed] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    @property
    def totals(self) -> Totals:
        return totals(self.trials)

    @property
    def force_spans(self) -> list[tuple[float, float, float]]:
        """Start, end and newtons of each reading, which holds until the next."""
        ends_s = [*(read.t for read in self.forces[1:]), self.duration_s]
        spans = zip(self.forces, ends_s, strict=False)
        return [(read.t, end_s, read.force_n) for read, end_s in spans if read.force_n is not None]


def read_account(folder: Path) -> Account:
    return account_of(read_recording(folder, layout.STORY_TOPICS))


def account_of(recording: Recording) -> Account:
    header = recording.header.model_copy(update={"script": {}})  # it is large, and accounts cross processes
    account = Account(
        recording.folder.name, header, recording.ending, recording.duration_s, recording.finished
    )
    builder = _Builder(account)
    for moment in recording.moments:
        builder.add(moment)
    builder.close(TIERS, recording.duration_s)
    for fix in read_corrections(recording.folder):
        account.trials = [
            replace(
                trial,
                result=fix.result or trial.result,
                answer=trial.answer if fix.answer is None else fix.answer,
                excluded=trial.excluded if fix.excluded is None else fix.excluded,
                correction="; ".join(filter(None, (trial.correction, fix.reason))),
            )
            if trial.logged.number == fix.trial
            else trial
            for trial in account.trials
        ]
    return account


class _Builder:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._open: dict[str, tuple[float, str]] = {}
        self._speech_id = 0
        self._last_t = 0.0

    def add(self, moment: Moment) -> None:
        self._account.lines += tell(moment.t, moment.event, moment.commands)
        self._add_event(moment.event, moment.t)
        for command in moment.commands:
            self._add_command(command, moment.t)
        self._last_t = moment.t

    def close(self, tiers: Iterable[str], t: float) -> None:
        for tier in tiers:
            self._set(tier, None, t)

    def _add_event(self, event: events.Event | None, t: float) -> None:
        account = self._account
        match event:
            case events.SessionStarted() if t > self._last_t > 0:
                self.close(TIERS[1:], self._last_t)
                account.deviations.append(Remark(t, "resumed", ""))
            case events.PartnerArrived():
                self._set("in view", "partner", t)
            case events.PartnerLeft():
                self.close(TIERS[2:], t)
            case events.ExpressionChanged():
                self._set(
                    "expression", None if event.expression == "unsure" else event.expression, t - event.age_s
                )
            case events.CuesChanged():
                self._set("smile", "smile" if "smile" in event.cues else None, t)
                self._set("looking", next((cue for cue in event.cues if cue.startswith("look_")), None), t)
            case events.ActionFinished() if event.id == self._speech_id:
                self._set("robot", None, t - event.age_s)
            case events.ForceRead():
                account.forces.append(event)
            case events.Pressed():
                account.presses.append(event)
            case events.OperatorActed(action="note" | "marker"):
                account.notes.append(Remark(t, event.action, event.value))
            case events.SessionInterrupted():
                account.deviations.append(Remark(t, "interrupted", event.reason))

    def _add_command(self, command: commands.Command, t: float) -> None:
        match command:
            case commands.Say():
                self._speech_id = command.id
                self._set("robot", markup.plain(command.text), t)
            case commands.StopActions():
                self._set("robot", None, t)
            case commands.LogStep():
                self._set("step", f"{command.dialogue}/{command.step}", t)
            case commands.LogTrial():
                self._account.trials.append(Trial(t, command, command.result, command.answer))
            case commands.LogDeviation():
                self._account.deviations.append(Remark(t, command.kind, command.detail))

    def _set(self, tier: str, label: str | None, t: float) -> None:
        start_s, current = self._open.get(tier, (0.0, None))
        if label == current:
            return
        spans = self._account.tiers[tier]
        t = max(t, start_s, spans[-1].end_s if spans else 0.0)
        if current is not None and t > start_s:
            spans.append(Span(start_s, t, current))
        if label is None:
            del self._open[tier]
        else:
            self._open[tier] = (t, label)
