"""Speech with annotations. They are carried out, so text that could drive a robot does so here too."""

import ast
import asyncio
import itertools
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from simulator.refusal import Refusal
from simulator.robot.autonomy import Autonomy
from simulator.robot.behaviors import Behaviors
from simulator.robot.memory import Memory
from simulator.robot.voice import Part, Voice
from simulator.tasks import Tasks, completes

MODES = ("contextual", "random", "disabled")
_ANNOTATION = re.compile(
    r"""\^(?P<verb>\w+)\((?P<argument>(?:"[^"]*"|[^()]|\((?:"[^"]*"|[^()"])*\))*+)\)"""
    r"|\$(?P<key>[\w/]+)=(?P<value>\S+)"
)
_ANIMATION_VERB = re.compile(r"(start|stop|wait|run)(Tag)?")
_CALL = re.compile(r"\s*(\w+)\.(\w+)\((.*)\)\s*", re.DOTALL)
_LOADING_S = 0.4
_LINGER_S = 2.5
_BODY_LANGUAGE_SLOWDOWN = 1.13


class Caller(Protocol):
    async def call(self, name: str, method_name: str, args: list[Any], via: str = "") -> Any: ...


@dataclass
class _Performance:
    mode: str
    animations: dict[str, asyncio.Task[None]] = field(default_factory=dict)


class AnimatedSpeech:
    def __init__(
        self,
        memory: Memory,
        voice: Voice,
        behaviors: Behaviors,
        autonomy: Autonomy,
        caller: Caller,
        is_2_1: bool,
    ) -> None:
        self.mode = "contextual"
        self._memory = memory
        self._voice = voice
        self._behaviors = behaviors
        self._autonomy = autonomy
        self._caller = caller
        self._is_2_1 = is_2_1
        self._performances = Tasks()
        self._background_calls = Tasks()
        self._task_ids = itertools.count(1)
        memory.declare("ALAnimatedSpeech/EndOfAnimatedSpeech")

    async def say(self, text: str, mode: str | None = None) -> bool:
        """False if `stop_all` ended it."""
        return await completes(self._performances.start(self._perform(text, _Performance(mode or self.mode))))

    def stop_all(self) -> None:
        self._performances.cancel()

    async def _perform(self, text: str, performance: _Performance) -> None:
        task_id = next(self._task_ids)
        parts: list[Part] = [partial(self._set_mode, performance, performance.mode)]
        spoken_to = 0
        for found in _ANNOTATION.finditer(text):
            if _ANIMATION_VERB.fullmatch(found["verb"] or "") and len(parts) == 1:
                parts.append(partial(asyncio.sleep, _LOADING_S / self._voice.speedup))
            parts += [text[spoken_to : found.start()], partial(self._obey, performance, found)]
            spoken_to = found.end()
        parts.append(text[spoken_to:])
        try:
            slowdown = 1.0 if performance.mode == "disabled" else _BODY_LANGUAGE_SLOWDOWN
            finished = await self._voice.speak(parts, slowdown)
            if not finished and not self._is_2_1 and performance.animations:
                await asyncio.wait(performance.animations.values(), timeout=_LINGER_S)
        finally:
            self._autonomy.talking_with_hands = False
            for animation in performance.animations.values():
                animation.cancel()
            self._memory.raise_event("ALAnimatedSpeech/EndOfAnimatedSpeech", task_id)

    async def _obey(self, performance: _Performance, found: re.Match[str]) -> None:
        verb, argument = found["verb"], found["argument"]
        if found["key"]:
            await self._call("ALMemory", "raiseEvent", [found["key"], found["value"]])
        elif verb == "mode":
            await self._set_mode(performance, argument.strip())
        elif animation := _ANIMATION_VERB.fullmatch(verb):
            await self._animate(performance, animation[1], argument.strip(), by_tag=bool(animation[2]))
        elif (verb == "pCall" or (verb == "call" and not self._is_2_1)) and (
            call := _CALL.fullmatch(argument)
        ):
            calling = self._background_calls.start(self._call(call[1], call[2], _arguments(call[3])))
            await asyncio.wait([calling], timeout=None if verb == "call" else 0)

    async def _set_mode(self, performance: _Performance, mode: str) -> None:
        performance.mode = mode
        allowed = self._is_2_1 or self._autonomy.abilities["SpeakingMovement"]
        self._autonomy.talking_with_hands = allowed and mode != "disabled"

    async def _animate(self, performance: _Performance, verb: str, argument: str, by_tag: bool) -> None:
        prefix, _, tag = argument.rpartition(",")
        name = self._behaviors.with_tag(tag.strip(), prefix.strip()) if by_tag else argument
        # One that is missing, or made for another posture, is skipped without a word.
        if name is None or name not in self._behaviors.installed() or not self._behaviors.fits_posture(name):
            return
        if verb in ("start", "run"):
            performance.animations[name] = self._behaviors.start(name)
        if name in performance.animations and verb in ("wait", "run"):
            await asyncio.wait([performance.animations[name]])
        if name in performance.animations and verb == "stop":
            performance.animations[name].cancel()

    async def _call(self, service: str, method: str, args: list[Any]) -> None:
        with suppress(Refusal):  # Speech goes on; the log shows the attempt.
            await self._caller.call(service, method, args, via="annotation")


def _arguments(text: str) -> list[Any]:
    try:
        return list(ast.literal_eval(f"[{text}]"))
    except (ValueError, SyntaxError):
        words = [word.strip() for word in text.split(",")]
        if len(words) > 1:
            return [value for word in words for value in _arguments(word)]
        return [{"true": True, "false": False}.get(words[0], words[0])]
