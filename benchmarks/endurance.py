"""Faults, kills, exits and a long session: `python -m benchmarks.endurance faults|kills|exits|memory|wifi`."""

import random
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.running import RunningApp, of_type
from robot_app.messages import commands, events
from robot_app.recording.replay import replay
from simulator.testing import SimulatedNao, simulated_nao

AT_ONCE = 4
TRIALS = 3
DIALOGUE = f"""
steps:
  next: {{for_each: {{items: {list(range(TRIALS))}, do: ask}}, end: true}}
  ask: {{say: Say cat., motion: nod, trial: {{timeout: 2, correct: {{words: cat}}, reward: Good.}}, goto: next}}
"""
# Faults are what is measured here, so perception is kept light and several sessions run at once.
LIGHT = "{camera: {fps: 5, resolution: 320x240}, perception: {gestures: false}}"
FROM_THE_START: list[dict[str, Any]] = [
    {"kind": "refuse_connect", "count": 2},
    {"kind": "leaked_handles", "name": "nao_companion"},
    *({"kind": kind} for kind in ("wrong_clock", "invalid_signature", "stale_vocabulary")),
]
ON_THE_WAY = (
    *("slow_link", "drop_link", "freeze", "reboot", "null_frames", "repeated_frames"),
    *("awareness_returns", "low_battery", "hot_joints", "fall"),
)
GAME_REPLIES = [
    *(
        {"when": f"{word} face", "face": face, "for_s": 3}
        for word, face in (("happy", "happiness"), ("surprised", "surprise"), ("sad", "sadness"))
    ),
    *(
        {"when": words, "gesture": name}
        for words, name in (
            ("says, put both", "arms_up"),
            ("out wide", "arms_out"),
            ("wave hello", "wave"),
            ("clap your", "clap"),
        )
    ),
    {"when": ["feeling good", "feeling all right"], "say": "yes"},
]


@contextmanager
def _setting(scenario: Any, *args: str) -> Iterator[tuple[SimulatedNao, Callable[..., RunningApp]]]:
    with TemporaryDirectory() as name, simulated_nao(folder := Path(name), *args, scenario=scenario) as nao:
        (folder / "light.yaml").write_text(LIGHT)
        (folder / "short.yaml").write_text(DIALOGUE)
        yield nao, lambda *more: RunningApp(folder, "--robot-ip", f"127.0.0.1:{nao.port}", *more)


def _faulty_session(seed: int) -> str:
    dice = random.Random(seed)
    timed = [
        {"kind": kind, "at_s": dice.uniform(0.2, 5), "for_s": dice.uniform(0.5, 3)}
        for kind in dice.sample(ON_THE_WAY, 3)
    ]
    scenario = {
        "robot": {"speech_speedup": 3},
        "people": {"child": {"replies": [{"when": "cat", "say": "cat", "after_s": 0.4}]}},
        "faults": dice.sample(FROM_THE_START, dice.randint(0, 2)) + timed,
    }
    with _setting(scenario, "--naoqi", dice.choice(["2.1", "2.8"])) as (nao, launch):
        app = launch("--no-console", "--config", "light.yaml", "--dialogue", "short.yaml", "--seed", seed)
        deadline, helped = time.monotonic() + 120, 0
        while app.process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.5)
            if (calls := app.output.count("has fallen") + app.output.count("still down")) > helped:
                helped = calls
                time.sleep(7)  # a person sits the robot up, then presses its button
                nao.service("SimulatedChild").touch("chest")
        problem = _problem_of(app)
        app.kill()
        if problem:
            print(f"Seed {seed} {problem}: {scenario['faults']}\n{app.output}", flush=True)
        return problem or "completed, whole, and replayed exactly"


def _problem_of(app: RunningApp) -> str | None:
    if app.process.poll() is None:
        return "hung"
    if app.process.returncode or "Traceback" in app.output:
        return "crashed"
    recording = app.recording()
    if [moment.number for moment in recording.moments] != list(range(1, len(recording.moments) + 1)):
        return "lost an event"
    trials = [trial.item for trial in of_type(recording.moments, commands.LogTrial) if trial.step == "ask"]
    if trials != [str(item) for item in range(TRIALS)]:
        return "lost or repeated a trial"
    return "replayed differently" if replay(recording)[1] else None


def faults(count: int = 200, first_seed: int = 0) -> None:
    with ThreadPoolExecutor(AT_ONCE) as pool:
        outcomes = Counter(pool.map(_faulty_session, range(first_seed, first_seed + count)))
    print(
        *(f"| Sessions with random faults | {n} of {count} {outcome} |" for outcome, n in outcomes.items()),
        sep="\n",
    )


def _ended_runs(count: int, end: Callable[[RunningApp, int], object]) -> tuple[list[int], bool]:
    with _setting("still") as (_, launch):
        statuses = []
        for number in range(count):
            app = launch("--no-console", "--config", "light.yaml")
            app.shows("arrives")
            end(app, number)
            statuses.append(app.process.wait(60))
        last = launch("--no-console", "--config", "light.yaml", "--duration", 3).ends()
        return statuses, bool(of_type(last.recording().moments, events.PartnerArrived))


def kills(count: int = 50) -> None:
    _, sees = _ended_runs(count, lambda app, _: app.kill())
    print(
        f"| After {count} runs ended by kill -9 | the next {'gets' if sees else 'DOES NOT GET'} the camera |"
    )


def exits(count: int = 100) -> None:
    statuses, _ = _ended_runs(
        count, lambda app, n: app.process.send_signal((signal.SIGINT, signal.SIGTERM)[n % 2])
    )
    print(f"| Exits by Ctrl-C and SIGTERM, in mid-speech | {statuses.count(0)} of {count} clean |")


def memory(minutes: int = 60) -> None:
    with _setting("visit") as (_, launch):
        app = launch()
        resident_mb = []
        for _ in range(minutes):
            time.sleep(60)
            resident_mb.append(psutil.Process(app.process.pid).memory_info().rss / 1e6)
        app.stop()
    growth = resident_mb[-1] / resident_mb[4] - 1
    print(
        f"| Memory | {resident_mb[4]:.0f} MB at minute 5, {resident_mb[-1]:.0f} MB at minute {minutes}: {growth:+.1%} |"
    )


def wifi() -> None:
    child = {
        "distance_m": 1.4,
        "replies": GAME_REPLIES,
        "answering": {"from_vocabulary": True, "prefer": ["yes"]},
    }
    with _setting({"people": {"child": child}}, "--link", "wifi") as (_, launch):
        app = launch("--dialogue", "full_session").ends(patience_s=1800)
        recording = app.recording()
        sizes = Counter(f"{percept['width']}x{percept['height']}" for percept in recording.percepts())
        print(app.output)
    rate = sizes.total() / recording.duration_s
    print(
        f"| The full session on Wi-Fi | {recording.ending} in {recording.duration_s:.0f} s, {dict(sizes)}, {rate:.1f} fps |"
    )


if __name__ == "__main__":
    parts: list[Callable[..., None]] = [faults, kills, exits, memory, wifi]
    {part.__name__: part for part in parts}[sys.argv[1]](*map(int, sys.argv[2:]))
