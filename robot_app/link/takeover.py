"""Takes the head from NAOqi's own abilities, and puts back everything that it changed.

Autonomous Life's state is never touched: disabling it can make the robot crouch, and enabling it makes it stand.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from robot_app.body import nao
from robot_app.link.connection import Connection, Refused
from robot_app.link.lane import Call

UPPER_BODY = [joint for chain in ("Head", "LArm", "RArm") for joint in nao().chains[chain]]


@dataclass(frozen=True)
class Switch:
    service: str
    read: Call
    write: Callable[[Any], Call]


def _switch(service: str, getter: str, setter: str, *args: object) -> Switch:
    return Switch(service, (getter, *args), lambda value: (setter, *args, value))


def _ability(name: str) -> Switch:
    return _switch("ALAutonomousLife", "getAutonomousAbilityEnabled", "setAutonomousAbilityEnabled", name)


# Each robot has some of these: the abilities came with NAOqi 2.4, and ALAutonomousMoves went.
AWARENESS: dict[Switch, object] = {
    _ability("BasicAwareness"): False,
    _switch("ALBasicAwareness", "isEnabled", "setEnabled"): False,
    Switch(
        "ALBasicAwareness", ("isAwarenessRunning",), lambda on: ("startAwareness" if on else "stopAwareness",)
    ): False,
}
IDLE_MOTION: dict[Switch, object] = {
    **{_ability(name): False for name in ("BackgroundMovement", "ListeningMovement", "AutonomousBlinking")},
    _switch("ALAutonomousMoves", "getExpressiveListeningEnabled", "setExpressiveListeningEnabled"): False,
    _switch("ALAutonomousMoves", "getBackgroundStrategy", "setBackgroundStrategy"): "none",
    **{
        _switch("ALMotion", f"get{kind}Enabled", f"set{kind}Enabled", chain): False
        for kind in ("Breath", "IdlePosture")
        for chain in ("Head", "LArm", "RArm")
    },
}
STIFFNESS = _switch("ALMotion", "getStiffnesses", "setStiffnesses", tuple(UPPER_BODY))
VOICE_LANGUAGE = _switch("ALTextToSpeech", "getLanguage", "setLanguage")
HEARING_LANGUAGE = _switch("ALSpeechRecognition", "getLanguage", "setLanguage")
HEARING_BEEPS = _switch("ALSpeechRecognition", "getAudioExpression", "setAudioExpression")
VOLUME = _switch("ALAudioDevice", "getOutputVolume", "setOutputVolume")

SLOW_SWITCH_S = 15.0
"""Changing language loads a voice."""


class Takeover:
    """Outlives a connection, so that what is restored is what was there before the first."""

    def __init__(self) -> None:
        self._originals: dict[Switch, object] = {}

    def set(self, robot: Connection, wanted: dict[Switch, object]) -> None:
        """Passes over a switch that this robot lacks; raises Refused for a value that it will not take."""
        for switch, value in wanted.items():
            current = robot.attempt(switch.service, *_listed(switch.read))
            if current is not None and current != value:
                self._originals.setdefault(switch, current)
                robot.call(switch.service, *_listed(switch.write(value)), timeout_s=SLOW_SWITCH_S)

    def stop_idle_motion(self, robot: Connection) -> None:
        for switch, value in IDLE_MOTION.items():
            with suppress(Refused):
                self.set(robot, {switch: value})

    def forget(self, switch: Switch) -> None:
        self._originals.pop(switch, None)

    def restore(self, robot: Connection) -> None:
        for switch, value in reversed(self._originals.items()):
            robot.attempt(switch.service, *_listed(switch.write(value)), timeout_s=SLOW_SWITCH_S)


def _listed(call: Call) -> list[Any]:
    return [list(part) if isinstance(part, tuple) else part for part in call]
