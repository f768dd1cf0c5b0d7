"""Keeps the robot attached: connects, beats, notices a loss and reconnects."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from robot_app.errors import UserError
from robot_app.link.address import Address
from robot_app.link.attachment import Attachment, Shared
from robot_app.link.connection import Connection, LinkDown, Refused, connect
from robot_app.link.health import Health
from robot_app.messages import commands, events

BEAT_EVERY_S = 0.1
RECONNECT_TIMEOUT_S = 1.5
RECONNECT_EVERY_S = 0.2


class RobotLink:
    def __init__(self, address: Address, shared: Shared) -> None:
        self.address = address
        self.shared = shared
        self._health = Health(shared.status, shared.emit)
        self._attachment: Attachment | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="link")

    def __enter__(self) -> "RobotLink":
        try:
            with suppress(LinkDown):  # Wi-Fi may stall while the robot is being set up
                self._attach(lambda: connect(self.address))
            if not self._attachment:
                self._attach(lambda: connect(self.address))
        except (LinkDown, Refused) as error:
            raise self.address.unreachable(str(error)) from error
        self._thread.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._closing.set()
        self._thread.join()
        if self._attachment:
            self._attachment.close(tidy=True)

    def send(self, command: commands.Command) -> None:
        """Never blocks. While the link is down commands are dropped; the manager gives them again."""
        if isinstance(command, commands.SetMotors):
            self.shared.status.motors_wanted = command.stiff and not self.shared.status.fallen
        if attachment := self._attachment:
            attachment.send(command)

    def play_child(self, method: str, *args: object) -> None:
        if attachment := self._attachment:
            attachment.play_child(method, *args)

    def announce(self) -> None:
        """Tells a session that has just begun that the link is up."""
        if self._attachment:
            self.shared.emit(events.LinkUp(time.monotonic()))

    def _attach(self, open_socket: Callable[[], Connection]) -> None:
        robot = open_socket()
        try:
            self.shared.lease.acquire(robot)
        except BaseException:
            robot.close()
            raise
        attachment = Attachment(self.shared, self._health, robot)
        try:
            attachment.take_over(open_socket)
        except BaseException as error:
            # Between attempts to reconnect, the robot stays ours.
            attachment.close(tidy=not self._thread.is_alive() and not isinstance(error, LinkDown))
            raise
        self._attachment, self.shared.status.connected = attachment, True
        self.shared.emit(events.LinkUp(time.monotonic()))

    def _supervise(self) -> None:
        while not self._closing.wait(BEAT_EVERY_S if self._attachment else RECONNECT_EVERY_S):
            try:
                if self._attachment:
                    self._attachment.beat()
                else:
                    self._attach(lambda: Connection(self.address, RECONNECT_TIMEOUT_S))
            except (LinkDown, Refused, UserError) as error:
                if attachment := self._attachment:
                    self._attachment, self.shared.status.connected = None, False
                    self.shared.emit(events.LinkLost(time.monotonic(), str(error)))
                    attachment.close(tidy=False)
