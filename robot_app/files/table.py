"""Tables as spreadsheets save them: any separator, a title above the header, empty rows. Cells stay text."""

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from robot_app.errors import BadFile, Problem, UserError, did_you_mean
from robot_app.files.names import replace_file
from robot_app.files.text import read_bytes, read_text
from robot_app.labels import LANGUAGES

SEPARATORS = (",", ";", "\t")
HEADER_WITHIN_ROWS = 20
MAX_ROWS = 100_000

Lines = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    file: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    header_line: int

    def problem(self, row: Row, cause: str, suggestion: str = "") -> Problem:
        return Problem(self.file, row.line, cause, suggestion)


def column_name(heading: str) -> str:
    return re.sub(r"\s+", "_", heading.strip().casefold())


def read_table(
    path: Path,
    required: Sequence[str] = (),
    *,
    translated: bool = False,
    headings: re.Pattern[str] | None = None,
) -> Table:
    """Column names are lower case with underscores. The header is the first row that has all `required`.

    With `translated`, a required `word` is also met by a column per language, such as `word_en`.
    Where columns have no fixed names, the header is the row with the most that match `headings`.
    """
    readings = [_sheet_lines(path)] if path.suffix.lower() == ".xlsx" else _text_readings(path)
    lines, start = max(
        ((lines, start) for lines in readings for start in range(min(len(lines), HEADER_WITHIN_ROWS))),
        key=lambda found: _header_fitness(found[0][found[1]][1], required, translated, headings),
        default=([], 0),
    )
    if not lines:
        raise BadFile(
            Problem(str(path), 1, "The table is empty.", "It needs a header row and rows below it.")
        )
    header_line, header = lines[start]
    columns = [column_name(heading) for heading in header]
    named = [column for column in columns if column]
    for name in required:
        if not _has(named, name, translated):
            advice = did_you_mean(name, named)
            raise BadFile(Problem(str(path), header_line, f"The header has no column '{name}'.", advice))
    if len(set(named)) < len(named):
        twice = next(column for column in named if named.count(column) > 1)
        raise BadFile(Problem(str(path), header_line, f"Two columns are named '{twice}'.", "Rename one."))
    if len(lines) > MAX_ROWS:
        raise BadFile(Problem(str(path), 1, f"The table has more than {MAX_ROWS:,} rows.", "Split it."))
    rows = [_row(path, line, cells, columns) for line, cells in lines[start + 1 :] if cells != header]
    return Table(str(path), tuple(named), tuple(rows), header_line)


def remove_rows(path: Path, table: Table, rows: Sequence[Row]) -> None:
    """Leaves the rest of the file as its owner saved it."""
    content = io.BytesIO()
    if path.suffix.lower() == ".xlsx":
        import openpyxl

        book = openpyxl.load_workbook(path)
        # Emptied, not deleted: formulas below would go on pointing at the old row numbers.
        for cell in (cell for row in rows for cell in book.worksheets[0][row.line]):
            cell.value = None
        book.save(content)
    else:
        # A row can span lines, so it starts where the one before it ended.
        ends = [table.header_line, *(row.line for row in table.rows)]
        gone = {
            line
            for before, end in itertools.pairwise(ends)
            for line in range(before + 1, end + 1)
            if end in {r.line for r in rows}
        }
        content.writelines(
            text for line, text in enumerate(path.read_bytes().splitlines(True), 1) if line not in gone
        )
    replace_file(path, content.getvalue())


def _has(columns: Sequence[str], name: str, translated: bool) -> bool:
    return name in columns or (translated and any(f"{name}_{code}" in columns for code in LANGUAGES))


def _header_fitness(
    cells: list[str], required: Sequence[str], translated: bool, headings: re.Pattern[str] | None
) -> tuple[int, int]:
    columns = [column_name(cell) for cell in cells if cell]
    found = sum(_has(columns, name, translated) for name in required)
    found += sum(bool(headings and headings.fullmatch(column)) for column in columns)
    return found, 0 if found else len(columns)


def _row(path: Path, line: int, cells: list[str], columns: list[str]) -> Row:
    if any(cells[len(columns) :]):
        advice = "Put quotes around a cell that holds the separator."
        raise BadFile(Problem(str(path), line, "This row has more cells than the header.", advice))
    padded = cells + [""] * len(columns)
    return Row(line, {column: cell for column, cell in zip(columns, padded, strict=False) if column})


def _tidy(numbered: Iterator[tuple[int, Sequence[str]]]) -> Lines:
    rows = (
        (line, [unicodedata.normalize("NFC", cell).strip() for cell in cells]) for line, cells in numbered
    )
    return [(line, cells) for line, cells in rows if any(cells)]


def _text_readings(path: Path) -> list[Lines]:
    text = read_text(path)

    def numbered(separator: str) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            yield from ((reader.line_num, cells) for cells in reader)
        except csv.Error as error:
            raise BadFile(
                Problem(str(path), reader.line_num, f"{error}.", "Look for a lone quote.")
            ) from error

    return [_tidy(numbered(separator)) for separator in SEPARATORS]


def _sheet_lines(path: Path) -> Lines:
    import openpyxl

    content = read_bytes(path)
    try:
        shown, written = (
            list(
                itertools.islice(
                    openpyxl.load_workbook(io.BytesIO(content), True, data_only=values).worksheets[0].rows,
                    MAX_ROWS + 1,
                )
            )
            for values in (True, False)
        )
    except Exception as error:  # openpyxl lets zip, XML and key errors through
        raise UserError(f"Cannot read {path} as a workbook.", "Save it again as .xlsx or CSV.") from error
    for line, (values, formulas) in enumerate(zip(shown, written, strict=True), 1):
        if any(
            f.data_type == "f" and v.value is None and v.data_type == "n"
            for v, f in zip(values, formulas, strict=True)
        ):
            cause = "A formula here has not been calculated."
            raise BadFile(Problem(str(path), line, cause, "Open the file in a spreadsheet and save it."))
    return _tidy(
        (line, [_as_shown(c.value, c.number_format or "") for c in row]) for line, row in enumerate(shown, 1)
    )


def _as_shown(value: object, number_format: str) -> str:
    """A spreadsheet keeps 007 as the number 7 with the format 000."""
    if isinstance(value, int) and re.fullmatch("0+", number_format):
        return f"{value:0{len(number_format)}}"
    return "" if value is None else str(value)
