"""The cues of a scenario in the order that they happen."""

import itertools
from collections.abc import Iterator

from simulator.scenario import Cue, Scenario


def cues(scenario: Scenario) -> Iterator[tuple[float, str, Cue]]:
    """Each cue with its time and its person's name. Endless if the scenario repeats."""
    one_round = [(name, cue) for name, person in scenario.people.items() for cue in person.timeline]
    one_round.sort(key=lambda entry: entry[1].at_s)
    repeats = scenario.repeat_every_s and one_round
    for start_s in itertools.count(0.0, scenario.repeat_every_s or 0.0) if repeats else [0.0]:
        for name, cue in one_round:
            yield start_s + cue.at_s, name, cue
