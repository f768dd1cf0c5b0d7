"""JSON messages in MCAP files that stay readable however their writer ends."""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from mcap.reader import make_reader
from mcap.records import Channel, Message
from mcap.stream_reader import StreamReader
from mcap.writer import MCAP0_MAGIC, Writer

from robot_app import __version__
from robot_app.errors import UserError

_encode = json.JSONEncoder(separators=(",", ":"), default=vars).encode


class McapWriter:
    def __init__(self, path: Path, started_ns: int) -> None:
        self._file = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb")
        self._writer = Writer(self._file)
        self._writer.start(library=f"nao-companion {__version__}")
        self._started_ns = started_ns
        self._channels: dict[str, int] = {}
        self._sequence = 0
        self._unflushed = False

    def write(self, topic: str, t: float, message: object) -> None:
        if topic not in self._channels:
            schema = self._writer.register_schema(topic, "jsonschema", b'{"type":"object"}')
            self._channels[topic] = self._writer.register_channel(topic, "json", schema)
        time_ns = self._started_ns + round(t * 1e9)
        self._sequence += 1
        self._unflushed = True
        self._writer.add_message(
            self._channels[topic], time_ns, _encode(message).encode(), time_ns, self._sequence
        )

    def flush(self, *, to_disk: bool = True) -> None:
        if self._unflushed:
            self._unflushed = False
            self._writer.flush()
            if to_disk:
                os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._file:
            self._writer.finish()

    def abandon(self) -> None:
        with suppress(OSError):
            self._file.close()


def is_finished(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(len(MCAP0_MAGIC), path.stat().st_size - len(MCAP0_MAGIC)))
        return file.read() == MCAP0_MAGIC


def read_messages(path: Path, topics: Collection[str] | None) -> Iterator[tuple[str, Any]]:
    """In the order written. A file whose writer was killed is read up to the cut."""
    finished = is_finished(path)
    with path.open("rb") as file:
        try:
            for topic, data in _indexed(file, topics) if finished else _streamed(file, topics):
                yield topic, json.loads(data)
        except Exception as error:  # mcap lets struct, zstd and its own errors through
            if finished or file.read(1):
                raise UserError(f"{path} is damaged.", "Restore it from a backup.") from error


def _indexed(file: Any, topics: Collection[str] | None) -> Iterator[tuple[str, bytes]]:
    reader = make_reader(file, validate_crcs=True)
    for _, channel, message in reader.iter_messages(topics, log_time_order=False):
        yield channel.topic, message.data


def _streamed(file: Any, topics: Collection[str] | None) -> Iterator[tuple[str, bytes]]:
    wanted: dict[int, str] = {}
    for record in StreamReader(file, validate_crcs=True).records:
        if isinstance(record, Channel) and (topics is None or record.topic in topics):
            wanted[record.id] = record.topic
        elif isinstance(record, Message) and record.channel_id in wanted:
            yield wanted[record.channel_id], record.data
