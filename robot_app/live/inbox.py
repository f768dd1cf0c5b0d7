"""The one queue of events, which also remembers the troubles that last."""

import queue
import time
from dataclasses import replace

from robot_app.messages import events

OF_ONE_SESSION = ("console", "disk", "animation")


class Inbox:
    """Events here carry the time of time.monotonic()."""

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[events.Event] = queue.SimpleQueue()
        self._troubles: dict[events.Trouble, events.TroubleFound] = {}

    def put(self, event: events.Event) -> None:
        if isinstance(event, events.TroubleFound) and event.trouble not in OF_ONE_SESSION:
            self._troubles[event.trouble] = event
        elif isinstance(event, events.TroubleEnded):
            self._troubles.pop(event.trouble, None)
        elif isinstance(event, events.LinkLost):  # the next connection finds these again if they still hold
            for trouble in ("hearing", "microphone", "events"):
                self._troubles.pop(trouble, None)
        self._queue.put(event)

    def get(self, timeout: float) -> events.Event:
        return self._queue.get(timeout=timeout)

    def forget_all_but_troubles(self) -> None:
        """What happens between sessions is no part of the next, but a trouble that lasts must still be told."""
        for _ in range(self._queue.qsize()):
            self._queue.get()
        for trouble in list(self._troubles.values()):
            self._queue.put(replace(trouble, t=time.monotonic()))
