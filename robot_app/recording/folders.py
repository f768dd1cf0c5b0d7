"""Session folders, which only their owner can read."""

import re
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from robot_app.errors import UserError
from robot_app.files.names import unused
from robot_app.recording.layout import HEADER, LOG_NAME
from robot_app.recording.mcap_file import read_messages

PRIVATE = 0o700


def check_writable(out: Path) -> None:
    try:
        out.mkdir(PRIVATE, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise UserError(
            f"Cannot write to {out}: {error.strerror}.", "Choose another folder with --out."
        ) from error


def new_session_folder(out: Path, participant: str) -> Path:
    stem = f"{datetime.now():%Y-%m-%d_%H-%M-%S}{'_' if participant else ''}{participant.replace('.', '-')}"
    folder = unused(out / stem)
    folder.mkdir(PRIVATE)
    return folder


def session_folders(root: Path) -> list[Path]:
    """Each session at or below `root`, oldest first."""
    return sorted(file.parent for file in root.rglob(LOG_NAME))


def session_name_pattern(participant: str) -> str:
    return rf"\d{{4}}-\d\d-\d\d_[\d-]{{8}}_{re.escape(participant.replace('.', '-'))}"


def participant_in(session: Path) -> str | None:
    """By its header, whatever the folder is called. None if it is damaged."""
    with suppress(UserError):
        for _, header in read_messages(session / LOG_NAME, [HEADER]):
            return str(header["participant"])
    return None


def belongs_to(session: Path, participant: str) -> bool:
    if (named := participant_in(session)) is not None:
        return named == participant
    return bool(re.fullmatch(session_name_pattern(participant), session.name))
