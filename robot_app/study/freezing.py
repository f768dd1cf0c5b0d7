"""Keeps a copy of the protocol as it was first run, and of each later change to it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from robot_app.config import Config
from robot_app.scripts.script import Script
from robot_app.study.definition import Study

MOST_CHANGES_NAMED = 12


@dataclass(frozen=True)
class Version:
    number: int
    frozen: str
    changes: list[str]
    protocol: dict[str, Any]


def protocol_of(study: Study, config: Config, scripts: Mapping[str, Script]) -> dict[str, Any]:
    # The models' paths depend on where the command is run from; each recording has their hashes.
    left_out: dict[str, Any] = {"perception": {"expression_model", "gesture_models"}}
    left_out["force"] = {"model"} if config.force.model else True
    return {
        "design": study.definition.design,
        "seed": study.definition.seed,
        "config": config.model_dump(mode="json", exclude=left_out),
        "conditions": {
            name: script.model_dump(mode="json", exclude_defaults=True) for name, script in scripts.items()
        },
    }


def versions(folder: Path) -> list[Version]:
    return [Version(**json.loads(file.read_text())) for file in sorted(folder.glob("frozen/protocol-*.json"))]


def changes_since_frozen(folder: Path, protocol: dict[str, Any]) -> list[str]:
    earlier = versions(folder)
    changes = list(_differences(earlier[-1].protocol, protocol, "")) if earlier else []
    more = len(changes) - MOST_CHANGES_NAMED
    return changes[:MOST_CHANGES_NAMED] + [f"and {more} more"] * (more > 0)


def freeze(folder: Path, protocol: dict[str, Any]) -> Version:
    """The version in force: the last one, or a new one if anything differs from it."""
    earlier, changes = versions(folder), changes_since_frozen(folder, protocol)
    if earlier and not changes:
        return earlier[-1]
    version = Version(
        len(earlier) + 1, datetime.now().astimezone().isoformat(timespec="seconds"), changes, protocol
    )
    (folder / "frozen").mkdir(exist_ok=True)
    with (folder / "frozen" / f"protocol-{version.number:03}.json").open("x") as file:
        json.dump(vars(version), file, indent=1)
    return version


def _differences(before: Any, after: Any, place: str) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _differences(before.get(key), after.get(key), f"{place}.{key}".lstrip("."))
    elif before != after:
        yield place
