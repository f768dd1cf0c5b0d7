"""A running simulator as a test sees it: its address, its services, its events and its call log."""

import json
import queue
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import qi

from robot_app.simulator_process import running_simulator

T = TypeVar("T")
PATIENCE_S = 15.0
"""Generous, as only a failing test waits this long."""


@dataclass(frozen=True)
class Call:
    t: float
    service: str
    method: str
    args: list[Any]
    via: str = ""


class SimulatedNao:
    """Its own connection bypasses the simulated link, so a test can watch and steer during an outage."""

    def __init__(
        self, port: int, direct_port: int, log_path: Path, cleanup: ExitStack, skip_log: bool = False
    ) -> None:
        self.port = port
        self.url = f"tcp://127.0.0.1:{port}"
        self._direct_port = direct_port
        self._log_path = log_path
        self._log_start = log_path.stat().st_size if skip_log else 0
        self._cleanup = cleanup
        self._session = self._open(f"tcp://127.0.0.1:{direct_port}")

    def connect(self) -> Any:
        """A new `qi.Session` through the simulated link, closed when the test ends."""
        return self._open(self.url)

    def service(self, name: str) -> Any:
        return self._session.service(name)

    def events(self, key: str) -> "queue.Queue[Any]":
        """The values that an ALMemory event takes from now on. qi may reorder those that come together."""
        values: queue.Queue[Any] = queue.Queue()
        subscriber = self.service("ALMemory").subscriber(key)
        link = subscriber.signal.connect(values.put)
        self._cleanup.callback(lambda: subscriber.signal.disconnect(link, _async=True).wait(1000))
        return values

    def calls(self, service: str = "", method: str = "") -> list[Call]:
        """What has been called so far, the test's own calls included."""
        whole_lines = self._log_path.read_bytes()[self._log_start :].split(b"\n")[:-1]
        calls = (Call(**json.loads(line)) for line in whole_lines)
        return [call for call in calls if service in ("", call.service) and method in ("", call.method)]

    @contextmanager
    def rebooted(self) -> Iterator["SimulatedNao"]:
        """The same simulator with a fresh robot and an empty log, in far less time than a new start."""
        self.service("SimulatedFaults").reset()
        with ExitStack() as cleanup:
            yield SimulatedNao(self.port, self._direct_port, self._log_path, cleanup, skip_log=True)

    def _open(self, url: str) -> Any:
        session = self._cleanup.enter_context(closing(qi.Session()))
        session.connect(url, _async=True).value(int(PATIENCE_S * 1000))
        return session


@contextmanager
def simulated_nao(
    folder: Path, *args: str, scenario: str | Path | Mapping[str, Any] = "still"
) -> Iterator[SimulatedNao]:
    """Starts a simulator with these command-line arguments. A scenario can also be given as a dict."""
    qi.logging.setLevel(qi.logging.FATAL)
    if isinstance(scenario, Mapping):
        (folder / "scenario.yaml").write_text(json.dumps(scenario, ensure_ascii=False), encoding="utf-8")
        scenario = folder / "scenario.yaml"
    log_path = folder / "calls.jsonl"
    with (
        running_simulator("--scenario", str(scenario), "--log", str(log_path), *args) as simulator,
        ExitStack() as cleanup,
    ):
        yield SimulatedNao(simulator.port, simulator.direct_port, log_path, cleanup)


def eventually(condition: Callable[[], T], timeout_s: float = PATIENCE_S) -> T:
    """Polls until the condition gives something true, and returns that."""
    deadline_s = time.monotonic() + timeout_s
    while not (result := condition()):
        if time.monotonic() > deadline_s:
            raise AssertionError(f"Still {result!r} after {timeout_s:g} s.")
        time.sleep(0.02)
    return result
