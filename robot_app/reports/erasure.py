"""Removes one participant from everything in a study's folder."""

import html
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from robot_app.errors import UserError
from robot_app.files.table import read_table, remove_rows
from robot_app.recording import layout
from robot_app.recording.folders import session_folders
from robot_app.recording.mcap_file import read_messages
from robot_app.reports.export import export_folders
from robot_app.reports.tables import remove_participant, sessions_of
from robot_app.study.definition import study_at
from robot_app.study.orders import forget_order, has_order
from robot_app.study.roster import ID


@dataclass(frozen=True)
class Removal:
    what: str
    do: Callable[[], object]


def removals(path: Path, participant: str) -> list[Removal]:
    """Found first and done after, so that the user can confirm and a bad file stops nothing half way."""
    study = study_at(path)
    folder = study.folder if study else path
    if not folder.is_dir():
        raise UserError(
            f"There is no folder {folder}.", "Name the study, or the folder that holds the sessions."
        )
    sessions = [session for session in session_folders(folder) if _belongs(session, participant)]
    found = [Removal(f"the session {session}", partial(shutil.rmtree, session)) for session in sessions]
    derived = (*_in_reports(folder, participant), *_in_exports(folder, participant))
    found += [removal for file, removal in derived if not any(file.is_relative_to(s) for s in sessions)]
    if study:
        for file in filter(None, (study.key_file, study.roster_file)):
            table = read_table(file, [ID])
            if rows := [row for row in table.rows if row.cells[ID] == participant]:
                found.append(Removal(f"their row in {file}", partial(remove_rows, file, table, rows)))
        if has_order(folder, participant):
            found.append(Removal("their condition order", partial(forget_order, folder, participant)))
    return found


def _belongs(session: Path, participant: str) -> bool:
    try:
        for _, header in read_messages(session / layout.LOG_NAME, [layout.HEADER]):
            return bool(header["participant"] == participant)
    except UserError:
        pass  # a damaged recording is known by its folder's name
    return bool(re.fullmatch(rf"[\d-]+_[\d-]+_{re.escape(participant.replace('.', '-'))}", session.name))


def _in_reports(folder: Path, participant: str) -> Iterator[tuple[Path, Removal]]:
    """A study's report goes whole, since its totals include them."""
    for file in sorted(folder.rglob("*.html")):
        if f'data-participant="{html.escape(participant)}"'.encode() in file.read_bytes():
            yield file, Removal(f"the report {file}", file.unlink)


def _in_exports(folder: Path, participant: str) -> Iterator[tuple[Path, Removal]]:
    for export in export_folders(folder):
        if not (sessions := sessions_of(export / "children.csv", participant)):
            continue
        for file in sorted(export.glob("*/*")):
            if file.stem in sessions:
                yield file, Removal(f"the export {file}", file.unlink)
        # children.csv goes last: it is how an erasure that was cut short finds the rest.
        for file in sorted(export.glob("*.csv"), key=lambda file: file.name == "children.csv"):
            if sessions_of(file, participant):
                yield file, Removal(f"their rows in {file}", partial(remove_participant, file, participant))
