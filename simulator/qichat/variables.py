"""QiChat's variables, which live in ALMemory."""

import operator
from collections.abc import Sequence

from simulator.qichat.tree import Condition, Text, Variable
from simulator.robot.memory import Memory

_COMPARISONS = {"==": operator.eq, "<>": operator.ne, "<": operator.lt, ">": operator.gt}


class Variables:
    """What one rule can read: its captures as $1, $2 and so on, its own assignments, and the memory."""

    def __init__(self, memory: Memory, captures: Sequence[str] = ()) -> None:
        self._memory = memory
        self._captures = {str(number): text for number, text in enumerate(captures, 1)}
        self.changes: dict[str, str] = {}
        """Held back until the whole answer proves valid. An empty value clears the variable."""

    def value(self, node: Text | Variable) -> str | None:
        if isinstance(node, Text):
            return node.text
        stored = {**self._captures, **self.changes}.get(node.name, self._memory.get(node.name))
        return None if stored in (None, "") else str(stored)

    def satisfy(self, condition: Condition) -> bool:
        left, right = self.value(Variable(condition.name)), self.value(condition.value)
        if left is None or right is None:
            return False
        compare = _COMPARISONS[condition.operator]
        try:
            return bool(compare(float(left), float(right)))
        except ValueError:
            return bool(compare(left, right))

    def commit(self) -> None:
        for name, value in self.changes.items():
            if value:
                self._memory.raise_event(name, value)
            elif name in self._memory:
                self._memory.remove(name)
