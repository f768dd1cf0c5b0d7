"""Who takes part and what they consented to; and, apart from that, their names."""

import re
from dataclasses import dataclass
from pathlib import Path

from robot_app.errors import BadFile, Problem, UserError, did_you_mean
from robot_app.files.table import Row, Table, read_table
from robot_app.recording.layout import checked_participant
from robot_app.recording.recorder import Consent
from robot_app.scripts.fields import folded

ID = "participant"
OWN_COLUMNS = (ID, "pilot", "condition", "consent_events", "consent_video", "consent_audio")
NAME_COLUMN = re.compile(r"name|pronunciation|(^|_)(pr[eé])?nom(bre)?($|_)")
NEAR_MISS = re.compile(r"^pilot|^condition\W|consent.*(video|audio)|(video|audio).*consent")
YES = {"yes", "y", "true", "1", "x", "oui", "vrai", "ja", "wahr", "sí", "si", "✓"}
NO = {"", "no", "n", "false", "0", "non", "faux", "nein", "falsch", "-"}


@dataclass(frozen=True)
class Participant:
    id: str
    consent: Consent
    pilot: bool
    condition: str
    """Empty unless the roster fixes it."""
    details: dict[str, str]
    """The roster's other columns, such as age."""


@dataclass(frozen=True)
class Identity:
    name: str
    pronunciation: str


def read_roster(path: Path, conditions: list[str]) -> dict[str, Participant]:
    table = read_table(path, (ID, "consent_events"))
    if named := list(filter(NAME_COLUMN.search, table.columns)):
        cause = f"The roster has a '{min(named)}' column, and its columns go into exports."
        raise BadFile(Problem(table.file, table.header_line, cause, "Move names to the key file."))
    for column in filter(NEAR_MISS.search, sorted(set(table.columns) - set(OWN_COLUMNS))):
        cause = f"The column '{column}' would be ignored."
        raise BadFile(
            Problem(table.file, table.header_line, cause, f"Name it one of: {', '.join(OWN_COLUMNS)}.")
        )
    participants = {}
    for participant, row in _by_id(table).items():
        consent = Consent(*(_truth(table, row, f"consent_{kind}") for kind in ("events", "video", "audio")))
        if not consent.events and (consent.video or consent.audio):
            cause = "Video and audio are stored with a session's events, which have no consent here."
            raise BadFile(table.problem(row, cause, "Check the consent form."))
        condition = folded(row.cells.get("condition", ""))
        if condition and condition not in conditions:
            raise BadFile(
                table.problem(row, f"Unknown condition '{condition}'.", did_you_mean(condition, conditions))
            )
        details = {column: cell for column, cell in row.cells.items() if column not in OWN_COLUMNS}
        participants[participant] = Participant(
            participant, consent, _truth(table, row, "pilot"), condition, details
        )
    return participants


def read_key(path: Path | None, roster: dict[str, Participant]) -> dict[str, Identity]:
    if path is None:
        return {}
    table = read_table(path, (ID, "name"))
    rows = _by_id(table)
    for participant, row in rows.items():
        if participant not in roster:
            advice = f"{did_you_mean(participant, roster)} A spreadsheet may have dropped leading zeros."
            raise BadFile(table.problem(row, f"'{participant}' is not in the roster.", advice))
    return {key: Identity(row.cells["name"], row.cells.get("pronunciation", "")) for key, row in rows.items()}


def _by_id(table: Table) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for row in table.rows:
        try:
            participant = checked_participant(row.cells[ID])
        except UserError as error:
            raise BadFile(table.problem(row, str(error))) from error
        if (first := rows.setdefault(participant.casefold(), row)) is not row:
            raise BadFile(
                table.problem(row, f"'{participant}' is also on line {first.line}.", "Ids must differ.")
            )
    return {row.cells[ID]: row for row in rows.values()}


def _truth(table: Table, row: Row, column: str) -> bool:
    cell = folded(row.cells.get(column, ""))
    if cell not in YES | NO:
        raise BadFile(table.problem(row, f"{column} is '{cell}'.", "Write yes or no; empty means no."))
    return cell in YES
