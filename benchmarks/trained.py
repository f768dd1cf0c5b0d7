"""Trains a model for a comparison, unless its folder holds a finished one."""

import contextlib
import io
from collections.abc import Sequence
from pathlib import Path

from models import runs


def trained(
    kind: str, data: Path, run: Path, model: str, epochs: float | None, settings: Sequence[str]
) -> Path:
    if not (run / "model.onnx").exists():
        with contextlib.redirect_stdout(io.StringIO()):
            runs.train(runs.request(kind, data, model, None, epochs, 0, list(settings)), run, None)
    return run / "model.onnx"
