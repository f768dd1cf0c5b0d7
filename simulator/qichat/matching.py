"""Matches what was heard against the input of a rule. The whole sentence must fit."""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from simulator.qichat import tree
from simulator.qichat.tree import Node
from simulator.qichat.variables import Variables
from simulator.robot.recognizer import words_of

_MOST_EXAMPLES = 12


class Match(NamedTuple):
    end: int = 0
    captures: tuple[str, ...] = ()
    wild_words: int = 0


def event_word(key: str) -> str:
    """An event is matched as a sentence of one word that nobody can say."""
    return f"e:{key}"


class Matcher:
    def __init__(self, words: tuple[str, ...], concepts: Mapping[str, Node], variables: Variables) -> None:
        self._words = words
        self._concepts = concepts
        self._variables = variables

    def best(self, pattern: Node) -> Match | None:
        whole = (match for match in self._extend(pattern, Match()) if match.end == len(self._words))
        return min(whole, key=lambda match: match.wild_words, default=None)

    def _extend(self, node: Node, so_far: Match) -> Iterator[Match]:
        match node:
            case tree.Text(text):
                yield from self._consume(words_of(text), so_far)
            case tree.Event(key):
                yield from self._consume((event_word(key),), so_far)
            case tree.Variable() if value := self._variables.value(node):
                yield from self._consume(words_of(value), so_far)
            case tree.Phrase(parts):
                matches = [so_far]
                for part in parts:
                    matches = list(dict.fromkeys(m for match in matches for m in self._extend(part, match)))
                yield from matches
            case tree.Choice(options):
                for option in options:
                    yield from self._extend(option, so_far)
            case tree.Concept(name) if name in self._concepts:
                yield from self._extend(self._concepts[name], so_far)
            case tree.Wildcard() if not any(":" in word for word in self._words):
                for count in range(1, len(self._words) - so_far.end + 1):
                    yield Match(so_far.end + count, so_far.captures, so_far.wild_words + count)
            case tree.Capture(part):
                for match in self._extend(part, so_far):
                    captured = " ".join(self._words[so_far.end : match.end])
                    yield match._replace(captures=(*match.captures, captured))
            case tree.Forbidden(word) if word not in self._words:
                yield so_far
            case tree.Condition() if self._variables.satisfy(node):
                yield so_far
            case tree.Tag():
                yield so_far

    def _consume(self, wanted: tuple[str, ...], so_far: Match) -> Iterator[Match]:
        end = so_far.end + len(wanted)
        if self._words[so_far.end : end] == wanted:
            yield so_far._replace(end=end)


def examples(node: Node, concepts: Mapping[str, Node]) -> list[str]:
    """Some sentences that fit, for a simulated person to choose from."""
    match node:
        case tree.Text(text):
            return [text]
        case tree.Wildcard():
            return ["something"]
        case tree.Phrase(parts):
            sentences = product(*(examples(part, concepts) for part in parts))
            return [" ".join(filter(None, words)) for words in islice(sentences, _MOST_EXAMPLES)]
        case tree.Choice(options):
            return [sentence for option in options for sentence in examples(option, concepts)]
        case tree.Concept(name):
            return examples(concepts[name], concepts) if name in concepts else []
        case tree.Capture(part):
            return examples(part, concepts)
        case tree.Forbidden() | tree.Condition() | tree.Tag():
            return [""]
    return []
