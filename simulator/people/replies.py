"""Decides how a person answers the robot. Seeded, and free of clocks."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from robot_app.labels import Expression
from simulator.people.gestures import MOVEMENTS
from simulator.scenario import Action, Person, Reply

T = TypeVar("T")
Manner = Literal["well", "late", "wrong", "mumbled", "silent"]
_FACES: tuple[Expression, ...] = ("happiness", "surprise", "sadness", "anger")


@dataclass(frozen=True)
class Intention:
    reply: Reply | None
    """None stands for a word from whatever the robot listens for."""
    manner: Manner
    after_s: float
    dice: random.Random
    """Its own, so that an answer which is cut short does not change the later ones."""


class Replier:
    def __init__(self, person: Person, seed: str) -> None:
        self._replies = person.replies
        self._answering = person.answering
        self._dice = random.Random(seed)
        self._uses: Counter[int] = Counter()

    def consider(self, sentence: str) -> Intention | None:
        reply = self._fitting_reply(sentence.casefold())
        style = self._answering
        if reply is None and not style.from_vocabulary:
            return None
        chances: dict[Manner, float] = {
            "late": style.late,
            "wrong": style.wrong,
            "mumbled": style.mumbled,
            "silent": style.silent,
        }
        chances["well"] = max(0.0, 1 - sum(chances.values()))
        [manner] = self._dice.choices(list(chances), list(chances.values()))
        after_s = style.after_s if reply is None or reply.after_s is None else reply.after_s
        if manner == "late":
            after_s += style.late_by_s
        return Intention(reply, manner, after_s, random.Random(self._dice.random()))

    def action(self, intention: Intention, vocabulary: Sequence[str]) -> Action | None:
        if intention.manner == "silent":
            return None
        avoided = {phrase.casefold() for phrase in self._answering.avoid}
        phrases = sorted({phrase.casefold() for phrase in vocabulary} - avoided)
        action: Action | None = intention.reply
        if action is None:
            if not phrases:
                return None
            preferred = (phrase for phrase in map(str.casefold, self._answering.prefer) if phrase in phrases)
            action = Action(say=next(preferred, None) or intention.dice.choice(phrases))
        if intention.manner != "wrong":
            return action
        mistakes = {
            "say": action.say and (_other(action.say.casefold(), phrases, intention.dice) or "banana"),
            "face": action.face and _other(action.face, _FACES, intention.dice),
            "gesture": action.gesture and _other(action.gesture, list(MOVEMENTS), intention.dice),
        }
        return action.model_copy(update=mistakes)

    def _fitting_reply(self, sentence: str) -> Reply | None:
        for index, reply in enumerate(self._replies):
            used_up = reply.times is not None and self._uses[index] >= reply.times
            if not used_up and any(part.casefold() in sentence for part in reply.when):
                self._uses[index] += 1
                return reply
        return None


def _other(right: T, choices: Sequence[T], dice: random.Random) -> T | None:
    others = [choice for choice in choices if choice != right]
    return dice.choice(others) if others else None
