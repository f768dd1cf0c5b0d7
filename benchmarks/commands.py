"""Times the commands that need no robot, whole process and all: `python -m benchmarks.commands`."""

import os
import shutil
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.made_sessions import write_session
from benchmarks.running import RunningApp
from robot_app.config import load_config
from robot_app.live.session import SessionPlan
from robot_app.manager.manager import Manager
from robot_app.messages import events
from robot_app.recording.reader import Moment
from robot_app.rehearsal.coverage import rehearse_once
from robot_app.scripts.loader import find_dialogue
from robot_app.scripts.prepare import prepare

SESSION_S = 600
STUDY_SESSIONS = 300
QUESTION = """
  step{0}:
    say: ["Question {0} for {{name}}?", Another way to ask {0}?]
    motion: nod
    listen:
      timeout: 5
      answers:
        yes: {{words: [yes, okay], gesture: nod, goto: step{1}}}
        no: {{words: no, goto: step{1}}}
      otherwise: step{1}"""


def _time(folder: Path, label: str, *args: object) -> None:
    began = time.perf_counter()
    app = RunningApp(folder, *args)
    _, status, usage = os.wait4(app.process.pid, 0)
    wall_s = time.perf_counter() - began
    assert status == 0, app.output
    print(f"| {label} | {wall_s:.2f} s | {usage.ru_utime + usage.ru_stime:.2f} s |", flush=True)


def _ten_minute_session(out: Path) -> Path:
    """A rehearsed child who also moves enough to send the head a new target five times a second."""
    script = prepare(find_dialogue("full_session"), load_config())
    runs = (rehearse_once(script, seed) for seed in range(1, 500, 5))
    run = next(run for run in runs if run.theatre.moments[-1].t >= SESSION_S)
    moving = [events.PartnerMoved(step / 5, 0.1 * (step % 3), 0.0) for step in range(3, SESSION_S * 5)]
    story = sorted(
        [*(m.event for m in run.theatre.moments if m.event and m.t <= SESSION_S), *moving], key=lambda e: e.t
    )
    manager = Manager(script, run.seed)
    moments = [Moment(number, event.t, event, manager.handle(event)) for number, event in enumerate(story, 1)]
    return write_session(replace(SessionPlan(script, out), participant="p", seed=run.seed), moments)


def main(folder: Path) -> None:
    print("| Command | Wall | CPU |\n|---|---|---|")
    _time(folder, "`--help`", "--help")
    _time(folder, "`check full_session`", "check", "full_session")
    for steps in (500, 5000):
        body = "".join(QUESTION.format(number, number + 1) for number in range(steps))
        (folder / "long.yaml").write_text(f"steps:{body}\n  step{steps}: {{end: true}}\n")
        _time(folder, f"`check`, {steps:,} questions", "check", "long.yaml")
    for children in (1000, 10_000):
        _time(
            folder,
            f"`rehearse full_session`, {children:,} children",
            "rehearse",
            "full_session",
            "--children",
            children,
        )
    session = _ten_minute_session(folder / "one")
    for count in (STUDY_SESSIONS // 10, STUDY_SESSIONS):
        for number in range(count):
            shutil.copytree(session, folder / str(count) / str(number))
    _time(folder, "`replay`, a ten-minute session", "replay", session)
    _time(folder, "`report`, that session", "report", session)
    _time(folder, f"`report`, {STUDY_SESSIONS} of them", "report", STUDY_SESSIONS)
    _time(folder, "`export`, that session", "export", session)
    _time(folder, f"`export`, {STUDY_SESSIONS // 10} of them", "export", STUDY_SESSIONS // 10)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
