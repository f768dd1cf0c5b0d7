"""A short lease in ALMemory, so that a second copy of the application leaves a robot in use alone."""

import secrets
import time

from robot_app.link.connection import Connection

KEY = "NaoCompanion/Lease"
RENEW_EVERY_S = 0.3
WATCH_S = 1.2


class Lease:
    """It is alive while its count changes, which needs no clock that both PCs agree on."""

    def __init__(self) -> None:
        self._owner = secrets.token_hex(8)
        self._count = 0

    def acquire(self, robot: Connection) -> bool:
        found = robot.attempt("ALMemory", "getData", KEY)
        if found and not str(found).startswith(self._owner):
            deadline = time.monotonic() + WATCH_S
            while time.monotonic() < deadline:
                time.sleep(0.1)
                if robot.attempt("ALMemory", "getData", KEY) not in (found, ""):
                    return False
        self.renew(robot)
        return True

    def renew(self, robot: Connection, timeout_s: float = 3.0) -> None:
        self._count += 1
        robot.call("ALMemory", "insertData", KEY, f"{self._owner} {self._count}", timeout_s=timeout_s)

    def release(self, robot: Connection) -> None:
        robot.attempt("ALMemory", "insertData", KEY, "")
