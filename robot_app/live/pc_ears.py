"""Lets the link open and mute the PC's microphone as it does the robot's recogniser."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from robot_app.config import Hearing
from robot_app.hearing.listener import PcListener
from robot_app.hearing.utterance import Utterance
from robot_app.messages import events


class PcEars:
    def __init__(self, listener: PcListener, language: str) -> None:
        self._listener = listener
        self._language = language
        self._phrases: Sequence[str] = ()

    def prepare(self, phrases: Sequence[str]) -> None:
        self._phrases = phrases

    def open(self) -> None:
        self._listener.listen(self._phrases, self._language)

    def mute(self) -> None:
        self._listener.mute()


@contextmanager
def pc_ears(config: Hearing, language: str, emit: Callable[[events.Event], None]) -> Iterator[PcEars]:
    def heard(utterance: Utterance) -> None:
        now = time.monotonic()
        emit(
            events.SpeechHeard(
                now, utterance.phrase, round(utterance.confidence, 3), round(now - utterance.started_at, 3)
            )
        )

    def failed(detail: str) -> None:
        emit(events.TroubleFound(time.monotonic(), "hearing", detail))

    with PcListener(config.source, heard, failed, config.whisper_model) as listener:
        yield PcEars(listener, language)
