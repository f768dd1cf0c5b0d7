"""Works through many sessions on all cores, with progress. One that is damaged does not stop the others."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from robot_app.cores import on_all_cores
from robot_app.errors import UserError
from robot_app.recording.folders import participant_in, session_folders
from robot_app.study.definition import Study, study_around
from robot_app.study.freezing import Version, versions
from robot_app.study.roster import Participant

WORTH_A_POOL = 8

T = TypeVar("T")


@dataclass
class Batch:
    root: Path
    study: Study | None
    roster: dict[str, Participant]
    folders: list[Path]
    failures: list[str] = field(default_factory=list)

    @property
    def versions(self) -> list[Version]:
        return versions(self.study.folder if self.study else self.root)

    def each(self, work: Callable[[Path], T], description: str) -> Iterator[T]:
        """`work` must be a module's own function, or a partial of one."""
        console = Console(stderr=True)
        spread = on_all_cores if len(self.folders) >= WORTH_A_POOL else map
        results: Iterator[T | UserError] = spread(partial(_caught, work), self.folders)
        for result in track(
            results, description, len(self.folders), console=console, disable=len(self.folders) < 2
        ):
            if isinstance(result, UserError):
                self.failures.append(str(result))
            else:
                yield result


def batch_at(path: Path) -> Batch:
    """`path` is a session's folder, a folder of sessions, or a study."""
    study = study_around(path)
    root = path.parent if path.is_file() else path
    folders = session_folders(root)
    if not folders:
        raise UserError(
            f"There are no sessions in {root}.", "Name a session's folder, a folder of them, or a study."
        )
    roster = study.roster() if study else {}
    batch = Batch(root, study, roster, folders)
    withdrawn = {key for key, entry in roster.items() if not entry.consent.events}
    for folder in folders.copy() if withdrawn else ():
        if participant_in(folder) in withdrawn:
            folders.remove(folder)
            batch.failures.append(f"{folder}: the roster has no consent for it now. `erase` removes it.")
    return batch


def _caught(work: Callable[[Path], T], folder: Path) -> T | UserError:
    try:
        return work(folder)
    except (UserError, OSError) as error:
        return UserError(str(error))
