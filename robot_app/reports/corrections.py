"""Later corrections of trials. They are kept beside the recording, which is never changed."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from robot_app.errors import BadFile, Problem

FILE_NAME = "corrections.jsonl"


@dataclass(frozen=True)
class Correction:
    trial: int
    reason: str
    result: str | None = None
    answer: str | None = None
    excluded: bool | None = None
    made: str = ""


def add_correction(folder: Path, correction: Correction) -> None:
    stamped = vars(correction) | {"made": datetime.now().astimezone().isoformat(timespec="seconds")}
    with (folder / FILE_NAME).open("a") as file:
        print(json.dumps(stamped), file=file)


def read_corrections(folder: Path) -> list[Correction]:
    file = folder / FILE_NAME
    corrections = []
    for number, line in enumerate(file.read_text().splitlines() if file.exists() else (), 1):
        try:
            corrections.append(Correction(**json.loads(line)))
        except (ValueError, TypeError) as error:
            raise BadFile(
                Problem(str(file), number, "This correction is damaged.", "Remove the line.")
            ) from error
    return corrections
