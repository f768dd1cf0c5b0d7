"""Everything that the manager plays from, resolved so that it needs no file."""

from robot_app.config import Setting
from robot_app.files.schema import Schema
from robot_app.scripts.dialogue import Dialogue, Rules
from robot_app.scripts.motion import Motion
from robot_app.scripts.reaction import Reaction

BUILT_IN_VARIABLES = ("name", "language", "setting", "expression")


class Script(Schema):
    main: str | None
    """None is free play: the robot follows faces and reacts."""
    dialogues: dict[str, Dialogue]
    rules: Rules
    topics: dict[str, str]
    reactions: dict[str, Reaction]
    motions: dict[str, Motion]
    language: str
    setting: Setting
    variables: dict[str, str] = {}
    """A study condition's values, which replace those that dialogues declare."""

    @property
    def asks_assent(self) -> bool:
        return any(step.assent == "given" for d in self.dialogues.values() for step in d.steps.values())


def column(item: dict[str, str], name: str, language: str) -> str | None:
    """An item's value, from its column for the language if it has one."""
    return item.get(f"{name}_{language}", item.get(name))
