"""Lessons from lists, delimited text and workbooks."""

import csv
import datetime
import io
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from engine.containers import MEGABYTE, open_container
from engine.course.columns import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    MOST_ROWS,
    Converted,
    Numbered,
    Row,
    field_named,
    find_header,
    from_rows,
    holds_text,
    no_header,
)
from engine.course.lessons import Exercise
from engine.course.typed import SheetError, clean, without_markers


def from_lines(text: str, pasted: bool = False) -> Numbered:
    """One exercise a line, or cells that were copied from a spreadsheet with their header."""
    rows = _split(text, "\t") if "\t" in text else []
    if find_header(rows):
        return from_rows(rows)
    lines = [
        (number, line) for number, line in enumerate(text.splitlines(), start=1) if holds_text([clean(line)])
    ]
    for number, line in lines if pasted else ():
        if sum(any(map(str.isalpha, cell)) for cell in without_markers([line])[0].split("\t")) > 1:
            raise no_header(number)
    if (
        pasted and lines and field_named(lines[0][1]) == "text"
    ):  # one column of a spreadsheet, with its header
        del lines[0]
    texts = without_markers([clean(line) for _, line in lines])
    return [(number, Exercise(text=text)) for (number, _), text in zip(lines, texts, strict=True)]


def from_delimited(text: str) -> Numbered:
    """The separator is the one that gives the header most cells. A lone column keeps its commas."""
    opening = "".join(islice(io.StringIO(text, newline=None), HEADER_WITHIN))

    def width(separator: str) -> int:
        header = find_header(_split(opening, separator))
        return len(header[1]) if header else 0

    separator = max(("\x1f", ",", ";", "\t"), key=width)
    if not width(separator) and (line := re.search(r",\S|[;\t]", text)):
        raise no_header(text.count("\n", 0, line.start()) + 1)
    rows = _split(text + "\n\x1e", separator)  # an open quote swallows this last line
    if rows[-1][1] != ["\x1e"] and len(rows) < MOST_ROWS:
        raise _open_quote(rows[-1][0])
    return from_rows(rows)


def from_workbook(path: Path) -> Numbered:
    import openpyxl  # slow to import

    with open_container(path, "an .xlsx workbook", 2000, 50 * MEGABYTE), path.open("rb") as file:
        try:
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            found = {}
            for sheet in (sheet for sheet in sheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs state a wrong size
                lines = islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), MOST_ROWS)
                found[sheet.title] = [
                    (n, row) for n, row in enumerate(lines, start=1) if any(c is not None for c in row)
                ]
        except Exception as error:  # openpyxl's errors share no narrower base class
            raise ValueError("it is damaged, or is not an .xlsx workbook") from error
    tables = {name: [(n, list(map(_cell, row))) for n, row in rows] for name, rows in found.items() if rows}
    tables = {name: rows for name, rows in tables.items() if find_header(rows)} or tables
    if len(tables) > 1:
        raise SheetError(
            1, f"Several sheets could be the lesson: {', '.join(tables)}.", "Keep or paste just one."
        )
    return from_rows(next(iter(tables.values()), []))


def _cell(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Converted(value)
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    with suppress(csv.Error):  # a cell that runs on past its limit
        for cells in islice(reader, MOST_ROWS):
            rows.append((line, cells))
            line = reader.line_num + 1
        return rows
    raise _open_quote(line)


def _open_quote(line: int) -> SheetError:
    return SheetError(line, "A quote is not closed.", "Close it, or remove it.")
