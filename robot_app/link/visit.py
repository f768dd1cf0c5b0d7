"""A short visit to the robot outside a session, for commands that only look."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from robot_app.config import Camera
from robot_app.link import camera
from robot_app.link.address import Address
from robot_app.link.connection import Connection, LinkDown, connect
from robot_app.link.lease import Lease
from robot_app.link.takeover import Takeover
from robot_app.perception.frame import Frame


class Visit:
    def __init__(self, robot: Connection, lease: Lease) -> None:
        self.robot = robot
        self.takeover = Takeover()
        self._lease = lease

    def frames(self, config: Camera, duration_s: float) -> Iterator[Frame]:
        """At the resolution that a session would settle on. Nothing comes if the camera gives nothing."""
        resolution = camera.ResolutionChoice(config.resolution)
        handle = camera.subscribe(self.robot, resolution.current, config.fps)
        end_t, last_stamp = time.monotonic() + duration_s, None
        while handle and time.monotonic() < end_t:
            self._lease.keep(self.robot)
            fetched = camera.fetch(self.robot, handle)
            if not fetched or fetched[1] == last_stamp:
                time.sleep(0.25 / config.fps)
                continue
            frame, last_stamp = fetched
            yield frame
            if resolution.changes_after(frame.arrived_t - frame.t):
                handle = camera.subscribe(self.robot, resolution.current, config.fps)


@contextmanager
def visit(address: Address) -> Iterator[Visit]:
    with closing(connect(address)) as robot:
        try:
            lease = Lease()
            lease.acquire(robot)
            guest = Visit(robot, lease)
            try:
                yield guest
            finally:
                camera.release_handles(robot)
                guest.takeover.restore(robot)
                lease.release(robot)
        except LinkDown as error:
            raise address.unreachable(str(error)) from error
