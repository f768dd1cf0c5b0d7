"""Turns a stream of readings into the few events that the manager needs."""

import math

from robot_app.messages import events
from robot_app.perception.force.presses import PressFinder

EVERY_S = 0.1
STEP = 0.5
"""Of the force at which contact begins."""


class ForceChanges:
    def __init__(self, contact_n: float) -> None:
        self._presses = PressFinder(contact_n)
        self._step_n = STEP * contact_n
        self._told = events.ForceRead(-math.inf, None)

    def events(self, t: float, force_n: float | None, now: float) -> list[events.Event]:
        found: list[events.Event] = []
        told_n = self._told.force_n
        if force_n is None or told_n is None:
            changed = force_n != told_n
        else:
            changed = abs(force_n - told_n) > self._step_n and now - self._told.t >= EVERY_S
        if changed:
            self._told = events.ForceRead(now, force_n and round(force_n, 3))
            found.append(self._told)
        if press := self._presses.update(t, force_n):
            found.append(events.Pressed(now, round(press.peak_n, 2), round(now - press.start_t, 3)))
        return found
