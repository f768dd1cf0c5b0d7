"""A finger that comes down on the sponge, presses, and goes away."""

import math
from dataclasses import dataclass

from simulator.people.gestures import ease
from simulator.scenario import Action, Look

REACH_S = 0.3
PUSH_S = 0.35
HOLD_S = 0.7


@dataclass(frozen=True)
class Squeeze:
    """The sponge at one instant."""

    force_n: float = 0.0
    reach: float = 0.0
    """From 0, with no finger in sight, to 1, touching."""
    across: float = 0.0
    """Where the finger is, from -1 at the sponge's one end to 1 at the other."""
    look: Look = "mia"


@dataclass(frozen=True)
class Pressing:
    peak_n: float = 0.0
    start_s: float = -math.inf
    hold_s: float = HOLD_S
    look: Look = "mia"

    def after(self, action: Action, look: Look, time_s: float) -> "Pressing":
        return (
            self if action.press_n is None else Pressing(action.press_n, time_s, action.for_s or HOLD_S, look)
        )

    def squeeze(self, time_s: float) -> Squeeze:
        elapsed_s = time_s - self.start_s
        within_s = min(elapsed_s, 2 * (REACH_S + PUSH_S) + self.hold_s - elapsed_s)
        if within_s <= 0:
            return Squeeze()
        reach = ease(within_s / REACH_S) * (1 if self.peak_n else 0.85)
        # No two presses land in the same place.
        across = 0.35 * math.sin(37 * self.start_s)
        return Squeeze(self.peak_n * ease((within_s - REACH_S) / PUSH_S), reach, across, self.look)
