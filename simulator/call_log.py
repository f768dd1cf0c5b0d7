"""The --log file: one JSON line for each call."""

import json
import time
from collections.abc import Sequence
from typing import Any, TextIO


class CallLog:
    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream

    def write(self, service: str, method: str, args: Sequence[Any], via: str = "") -> None:
        """`via` marks a call that no client made, such as one from an annotation in spoken text."""
        if self._stream is None:
            return
        entry = {"t": time.time(), "service": service, "method": method, "args": args}
        if via:
            entry["via"] = via
        self._stream.write(json.dumps(entry, default=_summary) + "\n")
        self._stream.flush()


def _summary(value: object) -> str:
    return f"<{len(value)} bytes>" if isinstance(value, bytes | bytearray) else f"<{type(value).__name__}>"
