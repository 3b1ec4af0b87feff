"""CSV files: read as spreadsheets and gradebooks save them, and written safely for them."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from bs4 import UnicodeDammit

from rasterlib.grading.submissions.names import words

MAX_TABLE = 32 << 20  # bytes
FORMULA = "=", "+", "-", "@"

Row = tuple[int, dict[str, str]]  # the line's number, and its cells by field
Headings = Mapping[str, Collection[str]]  # each field's headings, in lower case with no spaces


def read_table(path: Path, headings: Headings, needed: str) -> list[Row]:
    """The rows below the headings. `needed` describes the headings, for an error message."""
    with path.open("rb") as file:
        data = file.read(MAX_TABLE + 1)
    if len(data) > MAX_TABLE:
        raise ValueError(f"{path} is over {MAX_TABLE >> 20} MB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError(f"{path} is a workbook; save it as CSV")
    if not data.strip():
        return []
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    # The headings are the row near the top in which most fields are recognised.
    top = "".join(text.splitlines(keepends=True)[:20])
    candidates = [
        (columns_of(cells, headings), -line, separator, cells)
        for separator in ",;\t|"
        for line, cells in records(top, separator, path, strict=False)
    ]
    columns, line, separator, header = max(
        candidates, key=lambda c: (len(c[0]), len(c[3]) > 1, c[1]), default=({}, 0, ",", [])
    )
    if not columns:
        raise ValueError(f"{path} has no row of headings; it needs {needed}")
    rows = []
    for number, cells in records(text, separator, path, strict=True):
        if number <= -line or cells == header or not any(cells):
            continue
        if any(cells[len(header) :]):
            raise ValueError(
                f"{path}, line {number}: there are more cells than headings;"
                f' put "quotes" around a cell that contains {separator!r}'
            )
        cells += [""] * len(header)
        rows.append((number, {field: cells[column] for field, column in columns.items()}))
    return rows


def records(text: str, separator: str, path: Path, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each record, with the number of its first line."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, [re.sub(r"^'(?=[-=+@])", "", cell.strip()) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{path}, line {line}: check the quotes ({error})") from error


def columns_of(cells: list[str], headings: Headings) -> dict[str, int]:
    """Each field's column: that of the first of its headings that is there."""
    keys = ["".join(words(cell)) for cell in cells]
    found = {field: [keys.index(h) for h in own if h in keys] for field, own in headings.items()}
    return {field: columns[0] for field, columns in found.items() if columns}


def number_in(text: str) -> float | None:
    """A number with a decimal point or comma, or None. `1,500` has two meanings, so it is None."""
    text = text.replace("−", "-")
    valid = re.fullmatch(r"[-+]?(\d+(\.\d*|,\d\d?)?|\.\d+)", text)
    return float(text.replace(",", ".")) if valid else None


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([cell(value) for value in row] for row in rows)
    return text.getvalue()


def cell(value: object) -> str:
    """A number, or text that no spreadsheet will take for a formula."""
    if not isinstance(value, str):
        return f"{value:g}"
    return "'" + value if value.lstrip().startswith(FORMULA) else value
