"""The robot's front microphone, for recordings that ask for sound."""

import time
from collections.abc import Callable
from typing import Any

import qi

from robot_app.link.connection import Connection
from robot_app.messages.percepts import SOUND_RATE_HZ

SERVICE_NAME = "nao_companion_microphone"
FRONT = 3


class _Receiver:
    def __init__(self, on_sound: Callable[[float, bytes], None]) -> None:
        self._listeners = [on_sound]  # in a list, or qi would publish it as a method

    # Undeclared, the samples would be read as text and silently corrupted.
    @qi.bind(qi.Void, [qi.Int32, qi.Int32, qi.Dynamic, qi.Buffer])  # type: ignore[untyped-decorator]
    def processRemote(self, channels: int, samples: int, stamp: Any, buffer: bytearray) -> None:
        self._listeners[0](time.monotonic() - samples / SOUND_RATE_HZ, bytes(buffer))


def start_microphone(robot: Connection, on_sound: Callable[[float, bytes], None]) -> None:
    """`on_sound` gets the time of the first sample, and 16-bit mono samples."""
    stop_microphone(robot)
    robot.offer(SERVICE_NAME, _Receiver(on_sound))
    robot.call("ALAudioDevice", "setClientPreferences", SERVICE_NAME, SOUND_RATE_HZ, FRONT, 0)
    robot.call("ALAudioDevice", "subscribe", SERVICE_NAME)


def stop_microphone(robot: Connection) -> None:
    robot.attempt("ALAudioDevice", "unsubscribe", SERVICE_NAME)
