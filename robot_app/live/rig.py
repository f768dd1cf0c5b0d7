"""The robot, its camera and its ears, wired to one queue of events. It outlives sessions."""

import queue
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from robot_app.config import Config
from robot_app.link.address import Address
from robot_app.link.attachment import Shared
from robot_app.link.robot import RobotLink
from robot_app.live.watcher import Watcher
from robot_app.messages import events
from robot_app.scripts.script import Script

SWITCH_INTERVAL_S = 0.0005
"""At Python's default, one busy thread triples the worst delay from a frame to a command."""


@dataclass
class Rig:
    config: Config
    inbox: queue.SimpleQueue[events.Event]
    """Events here carry the time of time.monotonic()."""
    link: RobotLink
    watcher: Watcher
    sound_observer: Callable[[float, bytes], None] | None = None

    def forget_all_but_troubles(self) -> None:
        """What happens between sessions is no part of the next, but a trouble that lasts must still be told."""
        waiting = [self.inbox.get() for _ in range(self.inbox.qsize())]
        latest = {e.trouble: e for e in waiting if isinstance(e, events.TroubleFound | events.TroubleEnded)}
        for event in latest.values():
            if isinstance(event, events.TroubleFound) and event.trouble not in ("console", "disk"):
                self.inbox.put(event)


@contextmanager
def open_rig(
    find_robot: Callable[[ExitStack], Address], config: Config, script: Script, *, motors: bool
) -> Iterator[Rig]:
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    inbox: queue.SimpleQueue[events.Event] = queue.SimpleQueue()
    with ExitStack() as stack:
        watcher = Watcher(config.perception, inbox.put)
        stack.callback(watcher.close)
        shared = Shared(config, script, inbox.put, watcher.offer)
        shared.status.motors_wanted = motors
        if config.hearing.source != "robot" and script.main:
            from robot_app.live.pc_ears import pc_ears

            shared.pc_ears = stack.enter_context(pc_ears(config.hearing, script.language, inbox.put))
        rig = Rig(config, inbox, RobotLink(find_robot(stack), shared), watcher)
        if config.record.audio:
            shared.on_sound = lambda t, samples: (
                rig.sound_observer(t, samples) if rig.sound_observer else None
            )
        stack.enter_context(rig.link)
        watcher.wait_until_ready()
        yield rig
