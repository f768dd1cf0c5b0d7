"""Turns the answer of a rule into what the robot will say and do."""

import random
from collections import Counter
from collections.abc import Mapping

from simulator.qichat import tree
from simulator.qichat.tree import Node
from simulator.qichat.variables import Variables

Piece = str | tree.Tag | tree.Function


class Wording:
    def __init__(self, seed: int) -> None:
        self._dice = random.Random(seed)
        self._turns: Counter[tree.Choice] = Counter()

    def pieces(self, node: Node, concepts: Mapping[str, Node], variables: Variables) -> list[Piece] | None:
        """None if it cannot be said: a condition is false, or a variable has no value."""
        match node:
            case tree.Text() | tree.Variable() if text := variables.value(node):
                return [text]
            case tree.Function("clear", name):
                variables.changes[name] = ""
                return []
            case tree.Tag() | tree.Function():
                return [node]
            case tree.Assignment(name, source) if (value := variables.value(source)) is not None:
                variables.changes[name] = value
                return []
            case tree.Condition() if variables.satisfy(node):
                return []
            case tree.Concept(name) if name in concepts:
                return self.pieces(concepts[name], concepts, variables)
            case tree.Phrase(parts):
                return self._all_of(parts, concepts, variables)
            case tree.Choice(options):
                for index in self._order(node):
                    if (chosen := self.pieces(options[index], concepts, variables)) is not None:
                        self._turns[node] = index + 1
                        return chosen
        return None

    def _all_of(
        self, parts: tuple[Node, ...], concepts: Mapping[str, Node], variables: Variables
    ) -> list[Piece] | None:
        changes_before = dict(variables.changes)
        whole: list[Piece] = []
        for part in parts:
            if (pieces := self.pieces(part, concepts, variables)) is None:
                variables.changes = changes_before
                return None
            whole += pieces
        return whole

    def _order(self, choice: tree.Choice) -> list[int]:
        count = len(choice.options)
        if choice.pick == "rand":
            return self._dice.sample(range(count), count)
        first = self._turns[choice] if choice.pick == "next" else 0
        return [(first + step) % count for step in range(count)]
