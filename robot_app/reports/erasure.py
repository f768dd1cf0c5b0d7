"""Removes one participant from everything in a study's folder."""

import html
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from robot_app.errors import UserError
from robot_app.files.names import replace_file
from robot_app.files.table import read_table, remove_rows
from robot_app.recording.folders import belongs_to, session_folders, session_name_pattern
from robot_app.reports.export import export_folders
from robot_app.study.definition import study_around
from robot_app.study.orders import forget_order, has_order
from robot_app.study.roster import ID


@dataclass(frozen=True)
class Removal:
    what: str
    do: Callable[[], object]


def removals(path: Path, participant: str) -> list[Removal]:
    """Found first and done after, so that the user can confirm and a bad file stops nothing half way."""
    study = study_around(path)
    folder = study.folder if study else path
    if not folder.is_dir():
        raise UserError(
            f"There is no folder {folder}.", "Name the study, or the folder that holds the sessions."
        )
    sessions = [session for session in session_folders(folder) if belongs_to(session, participant)]
    found = [Removal(f"the session {session}", partial(shutil.rmtree, session)) for session in sessions]
    derived = (*_in_reports(folder, participant), *_in_exports(folder, participant, sessions))
    found += [removal for file, removal in derived if not any(file.is_relative_to(s) for s in sessions)]
    if study:
        for file in filter(None, (study.key_file, study.roster_file)):
            table = read_table(file, [ID])
            if rows := [row for row in table.rows if row.cells[ID] == participant]:
                found.append(Removal(f"their row in {file}", partial(remove_rows, file, table, rows)))
        if has_order(folder, participant):
            found.append(Removal("their condition order", partial(forget_order, folder, participant)))
    return found


def _in_reports(folder: Path, participant: str) -> Iterator[tuple[Path, Removal]]:
    """A study's report goes whole, since its totals include them."""
    for file in sorted(folder.rglob("*.html")):
        if f'data-participant="{html.escape(participant)}"'.encode() in file.read_bytes():
            yield file, Removal(f"the report {file}", file.unlink)


def _in_exports(folder: Path, participant: str, sessions: list[Path]) -> Iterator[tuple[Path, Removal]]:
    """By lines of bytes, so that a table which a spreadsheet saved again, in whatever way, is cleaned too."""
    names = "|".join([session_name_pattern(participant), *(re.escape(session.name) for session in sessions)])
    theirs = re.compile(rf'(?<![\w-])({names})(?![\w-])|^"?{re.escape(participant)}"?[,;\t]'.encode())
    for export in export_folders(folder):
        for file in sorted(export.glob("*/*")):
            if re.fullmatch(names, file.stem):
                yield file, Removal(f"the export {file}", file.unlink)
        for file in sorted(export.glob("*.csv")):
            with file.open("rb") as lines:
                if any(map(theirs.search, lines)):
                    yield file, Removal(f"their rows in {file}", partial(_drop_lines, file, theirs))


def _drop_lines(file: Path, theirs: re.Pattern[bytes]) -> None:
    replace_file(
        file, b"".join(line for line in file.read_bytes().splitlines(True) if not theirs.search(line))
    )
