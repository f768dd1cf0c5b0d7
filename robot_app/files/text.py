"""Files that a person wrote, within a size limit."""

from pathlib import Path

from robot_app.errors import BadFile, Problem, UserError

MAX_BYTES = 4_000_000


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error
    if len(content) > MAX_BYTES:
        limit = f"The file is larger than {MAX_BYTES // 1_000_000} MB."
        raise BadFile(Problem(str(path), 1, limit, "Split it into several files."))
    return content


def read_text(path: Path) -> str:
    content = read_bytes(path)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(path, content, error.start) from error


def not_utf8(path: Path, content: bytes, position: int) -> BadFile:
    line = content.count(b"\n", 0, position) + 1
    return BadFile(Problem(str(path), line, "This is not UTF-8 text.", "Save the file again as UTF-8."))
