"""A force table as a load cell's logger or a spreadsheet saves it, matched to a video's frames."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from robot_app.errors import BadFile, Problem
from robot_app.files.table import Row, Table, read_table
from robot_app.labels import NEWTONS_PER_GRAM

Floats = NDArray[np.float64]

NEWTONS = {
    **dict.fromkeys(("n", "newton", "newtons"), 1.0),
    **dict.fromkeys(("g", "gf", "gram", "grams"), NEWTONS_PER_GRAM),
    **dict.fromkeys(("kg", "kgf"), 1000 * NEWTONS_PER_GRAM),
    **dict.fromkeys(("lb", "lbf", "lbs"), 453.59237 * NEWTONS_PER_GRAM),
    "mn": 1e-3,
    "kn": 1e3,
}
SECONDS = {**dict.fromkeys(("", "s", "sec", "seconds"), 1.0), "ms": 1e-3}
LONGEST_GAP_S = 0.5

_FORCE = re.compile(r"(force|load|weight|mass|fz)(?:[_(\[/-]+(?P<unit>[^,;]*?)[)\]]?)?")
_TIME = re.compile(r"(timestamp|time|t)(?:[_(\[/-]+(?P<unit>[^,;]*?)[)\]]?)?")
_FRAME = re.compile(r"frame(?:_?(?:no\.?|number|index|id|#))?")
_ANY = re.compile("|".join(pattern.pattern.replace("?P<unit>", "") for pattern in (_FORCE, _TIME, _FRAME)))


@dataclass(frozen=True, eq=False)
class ForceLog:
    file: str
    lines: list[int]
    forces_n: Floats
    frames: Floats | None = None
    times_s: Floats | None = None
    """From the video's first frame. With neither frames nor times, there is a row per frame."""
    time_unit_stated: bool = True

    def at(self, frame_times_s: Floats, video: str) -> Floats:
        """The force at each frame."""
        if self.times_s is not None and self.frames is None:
            return self._by_time(self.times_s, frame_times_s, video)
        count = len(frame_times_s)
        if self.frames is not None:
            expected = np.arange(len(self.frames)) + (self.frames[0] == 1)
            for row in np.flatnonzero(self.frames != expected)[:1]:
                cause = f"Frame {expected[row]} should come here, not {self.frames[row]:g}."
                raise self._refusal(row, cause, "Give one row to each frame, in order, from 0 or 1.")
        if len(self.lines) != count:
            cause = f"There are {len(self.lines)} rows of force for the {count} frames of {video}."
            raise self._refusal(min(count, len(self.lines) - 1), cause, "Give one row to each frame.")
        return self.forces_n

    def _by_time(self, times_s: Floats, frame_times_s: Floats, video: str) -> Floats:
        steps_s, end_s = np.diff(times_s), frame_times_s[-1]
        for row in np.flatnonzero(steps_s < 0)[:1]:
            raise self._refusal(row + 1, "The time goes back here.", "Keep one recording in a file.")
        slack_s = 1.5 * max(np.median(steps_s), end_s / len(frame_times_s))
        advice = "Time 0 is the video's first frame, and the rows must cover all of it."
        if times_s[0] > min(slack_s, LONGEST_GAP_S):
            raise self._refusal(0, f"The first force is at {times_s[0]:g} s, after {video} starts.", advice)
        if times_s[-1] < end_s - min(slack_s, LONGEST_GAP_S):
            cause = f"The last force is at {times_s[-1]:g} s, but {video} lasts {end_s:.2f} s."
            raise self._refusal(-1, cause, advice)
        if not self.time_unit_stated and times_s[-1] > 2 * end_s + 1:
            cause = f"The times run to {times_s[-1]:g}, but {video} lasts {end_s:.2f} s."
            raise self._refusal(-1, cause, "Name the column time_s or time_ms.")
        during = (times_s[1:] > 0) & (times_s[:-1] < end_s)
        for row in np.flatnonzero(during & (steps_s > LONGEST_GAP_S))[:1]:
            cause = f"No force was logged for {steps_s[row]:g} s before this row."
            raise self._refusal(row + 1, cause, f"Rows may be {LONGEST_GAP_S:g} s apart at most.")
        return np.asarray(np.interp(frame_times_s, times_s, self.forces_n))

    def _refusal(self, row: int, cause: str, advice: str) -> BadFile:
        return BadFile(Problem(self.file, self.lines[row], cause, advice))


def read_force_log(path: Path) -> ForceLog:
    table = read_table(path, headings=_ANY)
    force, frame, time = (_columns(table, pattern) for pattern in (_FORCE, _FRAME, _TIME))
    if len(force) != 1 or not (frame or time):
        cause = "The header needs one column of force, and one of frames or times."
        raise _bad_header(table, cause, "For example: frame,force_n or time_s,force_g.")
    if len(table.rows) < 2:
        raise _bad_header(table, "There are too few rows below the header.", "Give one to each frame.")
    lines, forces_n = [row.line for row in table.rows], _in_units(table, force[0], NEWTONS)
    if frame:
        return ForceLog(table.file, lines, forces_n, frames=_numbers(table, frame[0].string))
    times_s = _in_units(table, time[0], SECONDS)
    return ForceLog(table.file, lines, forces_n, times_s=times_s, time_unit_stated=bool(time[0]["unit"]))


def number_at(text: str, file: str, line: int, what: str) -> float:
    try:
        if math.isfinite(value := float(text.replace("\N{MINUS SIGN}", "-"))):
            return value
    except ValueError:
        pass
    cause = f"'{text}' is not a number." if text else f"The {what} is missing."
    raise BadFile(Problem(file, line, cause, f"Fill in the {what}, without a unit."))


def _columns(table: Table, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    return [found for column in table.columns if (found := pattern.fullmatch(column))]


def _bad_header(table: Table, cause: str, advice: str) -> BadFile:
    return BadFile(Problem(table.file, table.header_line, cause, advice))


def _in_units(table: Table, column: re.Match[str], units: Mapping[str, float]) -> Floats:
    if (unit := column["unit"] or "") not in units:
        known = ", ".join(f"{column[1]}_{name}" for name in units if 0 < len(name) <= 3)
        raise _bad_header(table, f"The unit of '{column.string}' is unknown.", f"Name it one of: {known}.")
    return _numbers(table, column.string) * units[unit]


def _numbers(table: Table, column: str) -> Floats:
    with_comma: list[Row] = [row for row in table.rows if "," in row.cells[column]]
    if with_comma and all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}(\.\d*)?", r.cells[column]) for r in with_comma):
        cause = f"The comma in '{with_comma[0].cells[column]}' could mark decimals or thousands."
        raise BadFile(
            table.problem(with_comma[0], cause, "Write decimals with a point, and no thousands mark.")
        )
    return np.array(
        [number_at(row.cells[column].replace(",", "."), table.file, row.line, column) for row in table.rows]
    )
