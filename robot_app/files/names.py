"""Writing files without losing any: new names, and replacement in one step."""

import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path


def numbered(path: Path) -> Iterator[Path]:
    """`report.html`, `report-2.html`, `report-3.html`, ..."""
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def unused(path: Path) -> Path:
    return next(candidate for candidate in numbered(path) if not candidate.exists())


def replace_file(path: Path, content: bytes) -> None:
    """Only its owner can read the result."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as partial:
        partial.write(content)
    Path(partial.name).replace(path)
