"""Live hearing as the application sees it. The heavy libraries load only in another process."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from itertools import count
from multiprocessing import Pipe
from typing import Self

from robot_app.errors import UserError
from robot_app.hearing import DEFAULT_MODEL
from robot_app.hearing.extra import require_speech_extra
from robot_app.hearing.protocol import Failed, Heard, Turn
from robot_app.hearing.utterance import Utterance
from robot_app.resources import child_environment

_STOPPED = "The hearing process stopped unexpectedly. Check that the PC has memory to spare, and start again."


class PcListener:
    """Hears `source`, which is "microphone" or an audio file's path. It starts muted.

    The callbacks run on a thread of the listener. They may call `listen` and `mute`, and must not block.
    """

    def __init__(
        self,
        source: str,
        on_heard: Callable[[Utterance], None],
        on_failure: Callable[[str], None],
        model: str = DEFAULT_MODEL,
    ) -> None:
        self._source = source
        self._model = model
        self._on_heard = on_heard
        self._on_failure = on_failure
        self._turn_numbers = count()
        self._turn: Turn | None = None
        # Held around `on_heard`, so that no result of a turn arrives once the turn has been ended.
        self._turn_lock = threading.RLock()
        self._closing = False

    def __enter__(self) -> Self:
        require_speech_extra()
        with ExitStack() as cleanup:
            self._connection, far_end = Pipe()
            cleanup.enter_context(self._connection)
            with far_end:
                self._process = cleanup.enter_context(self._start_process(far_end.fileno()))
            cleanup.callback(self._process.kill)
            try:
                greeting = self._connection.recv()
            except (EOFError, OSError):
                raise UserError(_STOPPED) from None
            if isinstance(greeting, Failed):
                raise UserError(greeting.message)
            self._cleanup = cleanup.pop_all()
        self._closing = False
        self._relay = threading.Thread(target=self._relay_results, name="hearing", daemon=True)
        self._relay.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        with self._cleanup:
            self.mute()
            self._process.kill()  # it has nothing to save
            self._relay.join()

    def listen(self, phrases: Sequence[str], language: str) -> None:
        """Reports each utterance that begins from now on, until `mute` or the next `listen`."""
        self._set_turn(Turn(next(self._turn_numbers), tuple(phrases), language, time.monotonic()))

    def mute(self) -> None:
        self._set_turn(None)

    def _set_turn(self, turn: Turn | None) -> None:
        with self._turn_lock, suppress(OSError):  # the relay reports a dead process
            self._turn = turn
            self._connection.send(turn)

    def _start_process(self, descriptor: int) -> subprocess.Popen[bytes]:
        # Not multiprocessing's spawn, which would import the whole application again.
        module = [sys.executable, "-P", "-m", "robot_app.hearing.process"]
        return subprocess.Popen(
            [*module, str(descriptor), self._source, self._model],
            env=child_environment(),
            stdin=subprocess.DEVNULL,
            pass_fds=[descriptor],
            process_group=0,  # out of reach of the terminal's Ctrl-C from its first instruction
        )

    def _relay_results(self) -> None:
        while True:
            try:
                message = self._connection.recv()
            except (EOFError, OSError):
                break
            match message:
                case Heard(turn, utterance):
                    with self._turn_lock:
                        if turn == self._turn:
                            self._on_heard(utterance)
                case Failed(cause):
                    self._on_failure(cause)
        # With status 0, the process has already said why it ended.
        if self._process.wait() != 0 and not self._closing:
            self._on_failure(_STOPPED)
