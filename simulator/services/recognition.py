"""ALSpeechRecognition."""

from typing import Any

from simulator.options import HARDWARE
from simulator.refusal import Refusal
from simulator.robot.robot import Robot
from simulator.services.service import Module, accepted, modelled
from simulator.services.values import one_of, texts


class ALSpeechRecognition(Module):
    present_on = HARDWARE

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._recognizer = robot.recognizer
        self._parameters = {"Sensitivity": 0.9, "NbHypotheses": 1.0}
        self._beeps = True

    @modelled
    def setLanguage(self, language: str) -> None:
        """A change of language clears the vocabulary."""
        self._recognizer.set_language(self._robot.voice.installed(language))

    @modelled
    def getLanguage(self) -> str:
        return self._recognizer.language

    @modelled
    def getAvailableLanguages(self) -> list[str]:
        return self._robot.voice.languages()

    @modelled
    def setVocabulary(self, vocabulary: Any, enableWordSpotting: bool) -> None:
        """Raises while the engine is listening."""
        if not texts(vocabulary):
            raise Refusal("The vocabulary is empty.")
        self._recognizer.set_vocabulary(texts(vocabulary), enableWordSpotting)

    @modelled
    def setWordListAsVocabulary(self, vocabulary: Any) -> None:
        self.setVocabulary(vocabulary, False)

    @modelled
    def pause(self, paused: bool) -> None:
        self._recognizer.pause(paused)

    @modelled
    def subscribe(self, name: str, _period_ms: int = 0, _precision: float = 0.0) -> None:
        """While it listens, it also hears the robot say a phrase of the vocabulary."""
        self._recognizer.subscribe(name)

    @modelled
    def unsubscribe(self, name: str) -> None:
        self._recognizer.unsubscribe(name)

    @modelled
    def getSubscribersInfo(self) -> list[list[Any]]:
        return [[name, 30, 1e-5] for name in self._recognizer.subscribers]

    @accepted
    def setAudioExpression(self, enabled: bool) -> None:
        self._beeps = enabled

    @accepted
    def getAudioExpression(self) -> bool:
        return self._beeps

    @accepted
    def setVisualExpression(self, enabled: bool) -> None:
        """The eyes do not show that the robot is listening."""

    @accepted
    def setParameter(self, name: str, value: float) -> None:
        self._parameters[one_of(name, self._parameters, "a parameter")] = value

    @accepted
    def getParameter(self, name: str) -> float:
        return self._parameters[one_of(name, self._parameters, "a parameter")]
