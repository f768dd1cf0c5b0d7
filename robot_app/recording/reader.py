"""Reads a session's folder back."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from robot_app.errors import UserError
from robot_app.messages import events
from robot_app.messages.codec import from_json
from robot_app.messages.commands import Command, EndSession
from robot_app.recording import layout
from robot_app.recording.mcap_file import is_finished, read_messages


@dataclass
class Moment:
    """An event, and the commands that it led to."""

    number: int
    t: float
    event: events.Event | None
    """None when its topic was not read."""
    commands: list[Command] = field(default_factory=list)


@dataclass(frozen=True)
class Recording:
    folder: Path
    files: list[Path]
    header: layout.Header
    moments: list[Moment]
    finished: bool
    """False when the last file was cut short."""

    @property
    def duration_s(self) -> float:
        return self.moments[-1].t if self.moments else 0.0

    @property
    def ending(self) -> str:
        given = (command for moment in reversed(self.moments[-50:]) for command in moment.commands)
        return next((command.reason for command in given if isinstance(command, EndSession)), "interrupted")

    @property
    def media_files(self) -> list[Path]:
        return [path for path in map(layout.media_file, self.files) if path.exists()]

    def percepts(self) -> Iterator[dict[str, Any]]:
        for path in self.files:
            yield from (message for _, message in read_messages(path, [layout.PERCEPTS]))

    def media(self, topic: str) -> Iterator[dict[str, Any]]:
        for path in self.media_files:
            yield from (message for _, message in read_messages(path, [topic]))


def read_recording(folder: Path, topics: Collection[str] = layout.REPLAY_TOPICS) -> Recording:
    folder = folder.parent if folder.is_file() else folder
    files = layout.log_files(folder)
    if not files:
        raise UserError(f"{folder} holds no {layout.LOG_NAME}.", "Name the folder of one session.")
    headers: list[layout.Header] = []
    moments: list[Moment] = []
    for path in files:
        try:
            for topic, fields in read_messages(path, (layout.HEADER, *topics)):
                if topic == layout.HEADER:
                    headers.append(_header(path, fields))
                else:
                    _add(moments, topic, fields)
        except (KeyError, TypeError, ValueError) as error:
            raise UserError(
                f"{path} holds messages that this release does not know.", "Upgrade to read it."
            ) from error
    if not headers:
        raise UserError(
            f"{files[0]} is damaged, or is not a session's recording.", "Restore it from a backup."
        )
    return Recording(folder, files, headers[0], moments, is_finished(files[-1]))


def _add(moments: list[Moment], topic: str, fields: dict[str, Any]) -> None:
    number = fields.pop("event")
    if topic in (layout.EVENTS, layout.TRACKING_EVENTS):
        moments.append(Moment(number, fields["t"], from_json(fields)))
        return
    t = fields.pop("t")
    if not moments or moments[-1].number != number:
        moments.append(Moment(number, t, None))
    moments[-1].commands.append(from_json(fields))


def _header(path: Path, fields: dict[str, Any]) -> layout.Header:
    if fields.get("format_version", 0) > layout.FORMAT_VERSION:
        raise UserError(f"{path} was written by a newer release.", "Upgrade to read it.")
    return layout.Header.model_validate(fields)
