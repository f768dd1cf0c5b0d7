import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from robot_app.errors import UserError
from robot_app.simulator_process import running_simulator
from simulator.method_table import method_table
from simulator.scenario import SHIPPED, load_scenario
from simulator.testing import eventually

ROOT = Path(__file__).parents[2]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_it_starts_beside_a_users_own_simulator_py_and_exits_cleanly(tmp_path, monkeypatch):
    (tmp_path / "simulator.py").write_text("raise SystemExit('the wrong simulator')")
    monkeypatch.chdir(tmp_path)
    with running_simulator() as simulator:
        assert is_listening(simulator.port)
        assert os.getpgid(simulator.process.pid) != os.getpgrp(), "Ctrl-C would reach it"
    assert simulator.process.returncode == 0


def test_it_does_not_outlive_a_killed_parent():
    program = (
        "from robot_app.simulator_process import running_simulator\n"
        "with running_simulator() as simulator:\n"
        "    print(simulator.port, flush=True)\n"
        "    input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, **pipes) as parent:
        port = int(parent.stdout.readline())
        assert is_listening(port)
        parent.send_signal(signal.SIGKILL)
    assert eventually(lambda: not is_listening(port))


def test_a_busy_port_is_named_with_a_remedy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "simulator", "--port", str(port)]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert result.stderr.startswith(f"Error: Cannot listen on port {port}") and "--port" in result.stderr


def test_an_unreadable_video_fails_the_start_with_the_simulators_own_words(tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")
    with (
        pytest.raises(UserError, match=r"start\. Cannot read .*notes.mp4 as a video"),
        running_simulator("--camera", str(tmp_path / "notes.mp4")),
    ):
        pass


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "simulator", "--help"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported and not imported & {"qi", "cv2", "numpy", "pydantic"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("people:\n  child:\n    timline: []", r":3: Unknown key 'timline'. Did you mean 'timeline'\?"),
        ("people:\n  child:\n    timeline:\n      - {at_s: 1, face: glad}", ":4: 'face'.*happiness"),
        ("faults:\n  - kind: missing_language", ":2: .*needs a `name`"),
        ("faults:\n  - {kind: hot_joints, joints: Neck}", ":2: .*no joint 'Neck'"),
        ("people:\n  child:\n    answering: {late: 0.7, wrong: 0.7}", ":3: .*add up to 1"),
    ],
)
def test_a_mistake_in_a_scenario_is_given_with_its_line(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(UserError, match=message):
        load_scenario(tmp_path / "mine.yaml")


def test_shipped_scenarios_load_by_name_and_an_unknown_name_lists_them():
    names = sorted(path.stem for path in SHIPPED.glob("*.yaml"))
    assert all(load_scenario(name).people for name in names)
    with pytest.raises(UserError, match=", ".join(names)):
        load_scenario("nonesuch")


def test_the_manuals_example_scenario_is_valid(tmp_path):
    manual = (ROOT / "docs" / "simulator.md").read_text(encoding="utf-8")
    (tmp_path / "example.yaml").write_text(manual.split("```yaml")[1].split("```")[0], encoding="utf-8")
    assert load_scenario(tmp_path / "example.yaml").people["child"].replies[0].say == "no"


def test_the_method_table_is_current():
    written = (ROOT / "docs" / "simulator-methods.md").read_text(encoding="utf-8")
    assert written == method_table(), "Run: python -m simulator.method_table > docs/simulator-methods.md"
