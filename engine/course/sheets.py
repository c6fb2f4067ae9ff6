"""Lessons from lists and spreadsheets, as people really type and save them."""

import csv
import datetime
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import charset_normalizer
import msgspec

from engine.containers import MEGABYTE, open_container
from engine.course.lessons import Exercise
from engine.course.rules import MOST_EXERCISES, Problem

Row = tuple[int, list[str]]  # its line, and its cells
Numbered = list[tuple[int, Exercise]]

_HEADINGS = {
    "text": r"(english |example )?(text|sentence|phrase)s?",
    "words": r"english|words?",
    "prompt": r"prompt|question",
    "choices": r"(choice|option)s?( ?\w)?",
    "letter": r"[a-i]",
    "answer": r"(right |correct )?answer",
    "pair": r"(minimal )?pair",
    "kind": r"kind",
    "instructions": r"instructions?",
    "translation": r"translations?|meaning|spanish|french|german|italian|portuguese"
    r"|chinese|japanese|korean|arabic",
    "picture": r"picture|image",
    "audio": r"audio",
}
_KINDS = {"listen and repeat": "repeat", "read aloud": "read", "question": "choice", "pair of words": "pair"}
_HEADER_WITHIN, _MOST_COLUMNS, _MOST_ROWS = 50, 100, 5 * MOST_EXERCISES
_TYPOGRAPHY = str.maketrans("‘’‚“”„", "'''\"\"\"", "\u200b\ufeff\u00ad\0")
_MARKER = re.compile(r"\(?\d{1,5}[.)](?![\d.])\s*|\(?[a-z]\)\s+|[•·▪◦‣\uf0b7]\s*|[-–—*]\s+")
_BARE_MARKER = re.compile(r"(\d{1,5})\s*[-–:]?\s+(?=[A-Z\"])|([a-zA-Z])\.\s+")
# What other code pages look like when they are read as the Western one.
_GARBLED = re.compile(r"[^\x00-\x7f]{3}|[a-z][À-Þ¹³]")


class SheetError(Exception):
    def __init__(self, line: int, message: str, fix: str) -> None:
        self.line, self.problem = line, Problem((), message, fix)


def decode(content: bytes) -> str:
    found = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"]
    ).best()
    if found is None or (found.encoding == "cp1252" and _GARBLED.search(str(found))):
        raise SheetError(1, "It is not text, or its encoding is unclear.", "Save it again as UTF-8.")
    return str(found)


def clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY).split())


def without_markers(items: list[str]) -> list[str]:
    """Of a numbered or bulleted list. "3 Cats" and "A. Smith" keep theirs unless all count up."""
    bare = [_BARE_MARKER.match(item) for item in items]
    places = [int(m[1]) if m[1] else ord(m[2].lower()) - ord("a") + 1 for m in bare if m]
    markers = (
        bare if len(items) > 1 and places == list(range(1, len(items) + 1)) else map(_MARKER.match, items)
    )
    return [
        (item[marker.end() :] if marker else "") or item for item, marker in zip(items, markers, strict=True)
    ]


def from_lines(text: str, pasted: bool = False) -> Numbered:
    """One exercise a line, or cells that were copied from a spreadsheet with their header."""
    rows = _split(text, "\t") if "\t" in text else []
    if _header(rows):
        return _from_rows(rows)
    rows = [(number, [line]) for number, line in enumerate(text.splitlines(), start=1)]
    for number, (line,) in rows if pasted else ():
        if sum(any(map(str.isalpha, cell)) for cell in _MARKER.sub("", line, 1).split("\t")) > 1:
            raise _no_header(number)
    return _from_rows(rows)


def from_delimited(text: str) -> Numbered:
    """The separator is the one that gives the header most cells. A lone column keeps its commas."""
    opening = "".join(islice(io.StringIO(text, newline=None), _HEADER_WITHIN))

    def width(separator: str) -> int:
        header = _header(_split(opening, separator))
        return len(header[1]) if header else 0

    separator = max(("\x1f", ",", ";", "\t"), key=width)
    if not width(separator) and (line := re.search(r".*(?:,\S|[;\t]).*", text)):
        raise _no_header(text.count("\n", 0, line.start()) + 1)
    rows = _split(text + "\n\x1e", separator)  # an open quote swallows this last line
    if rows[-1][1] != ["\x1e"] and len(rows) < _MOST_ROWS:
        raise _open_quote(rows[-1][0])
    return _from_rows(rows)


def from_workbook(path: Path) -> Numbered:
    import openpyxl  # slow to import

    with open_container(path, "an .xlsx workbook", 2000, 50 * MEGABYTE), path.open("rb") as file:
        try:
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            found = {}
            for sheet in (sheet for sheet in sheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs state a wrong size
                lines = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), _MOST_ROWS)
                found[sheet.title] = [
                    (n, row) for n, row in enumerate(lines, start=1) if any(c is not None for c in row)
                ]
        except Exception as error:  # openpyxl's errors share no narrower base class
            raise ValueError("it is damaged, or is not an .xlsx workbook") from error
    tables = {name: [(n, list(map(_cell, row))) for n, row in rows] for name, rows in found.items() if rows}
    tables = {name: rows for name, rows in tables.items() if _header(rows)} or tables
    if len(tables) > 1:
        raise SheetError(
            1, f"Several sheets could be the lesson: {', '.join(tables)}.", "Keep or paste just one."
        )
    return _from_rows(next(iter(tables.values()), []))


class _Converted(str):
    """A cell that the spreadsheet made a date or a time of, so that what was typed is lost."""


def _cell(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return _Converted(value)
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    with suppress(csv.Error):  # a cell that runs on past its limit
        for cells in islice(reader, _MOST_ROWS):
            rows.append((line, cells))
            line = reader.line_num + 1
        return rows
    raise _open_quote(line)


def _open_quote(line: int) -> SheetError:
    return SheetError(line, "A quote is not closed.", "Close it, or remove it.")


def _field(heading: str) -> str | None:
    name = re.sub(r"\(.*|[:*]", "", clean(heading[:100]).lower().replace("_", " ")).strip()
    return next((field for field, pattern in _HEADINGS.items() if re.fullmatch(pattern, name)), None)


def _fields(cells: list[str]) -> list[str | None]:
    """Words are the text only if no other column is, and letters are choices only beside a question."""
    fields = list(map(_field, cells[:_MOST_COLUMNS]))
    meant = {
        "words": None if "text" in fields else "text",
        "letter": "choices" if "prompt" in fields else None,
    }
    return [meant.get(field or "", field) for field in fields]


def _header(rows: list[Row]) -> Row | None:
    """A title above it may itself be "Sentences", so the row that names most columns wins."""
    candidates = []
    for place, (line, cells) in enumerate(rows[:_HEADER_WITHIN]):
        fields, filled = set(_fields(cells)) - {None}, len(list(filter(None, cells)))
        # Further down a plain list, "English" or "word" is just one of its words.
        if fields & {"text", "choices", "pair"} and (filled > 1 or not place or "text" in map(_field, cells)):
            candidates.append((len(fields), filled, (line, cells)))
    return max(candidates, key=lambda found: found[:2])[2] if candidates else None


def _no_header(line: int) -> SheetError:
    return SheetError(
        line,
        "It looks like a table, but no column is headed “text”.",
        "Put that word above the sentences, and “translation” above any.",
    )


def _from_rows(rows: list[Row]) -> Numbered:
    # Three backticks frame what a chat program wrote.
    rows = [row for row in rows if any(map(str.strip, row[1])) and not row[1][0].startswith("```")]
    if rows and rows[-1][0] >= _MOST_ROWS:
        raise SheetError(_MOST_ROWS, f"There are more than {_MOST_ROWS:,} rows.", "Split the lesson.")
    if header := _header(rows):
        fields = _fields(header[1]) + [None] * (len(header[1]) - _MOST_COLUMNS)
        rows = [row for row in rows if row[0] > header[0] and row[1] != header[1]]
    else:
        worded = {
            i: line for line, cells in rows for i, cell in enumerate(cells) if any(map(str.isalpha, cell))
        }
        if len(worded) > 1 or (len(rows) > 1 and "translation" in map(_field, rows[0][1])):
            raise _no_header(rows[0][0])
        fields = [None] * next(iter(worded), 0) + ["text"]
        rows = [(line, cells[: len(fields)]) for line, cells in rows]
    for field in ("text", "prompt", "answer"):
        if fields.count(field) > 1:
            raise SheetError(header[0] if header else 1, f"Two columns hold the {field}.", "Rename one.")
    entries = [(line, entry) for line, cells in rows if (entry := _entry(line, fields, cells))]
    for key in ("text", "prompt"):
        having = [entry for _, entry in entries if key in entry]
        for entry, text in zip(having, without_markers([str(entry[key]) for entry in having]), strict=True):
            entry[key] = text
    return list(_exercises(entries))


def _entry(line: int, fields: list[str | None], cells: list[str]) -> dict[str, object]:
    if any(map(str.strip, cells[len(fields) :])):
        raise SheetError(
            line,
            "The row has more cells than the header.",
            "Put quotes round a text that holds the separator.",
        )
    entry: dict[str, object] = {}
    lists: dict[str, list[str]] = {}
    for field, cell in zip(fields, cells, strict=False):
        if field and isinstance(cell, _Converted):
            raise SheetError(
                line,
                f"The spreadsheet made a date or time of a cell: {cell}.",
                "Format it as text, and type it again.",
            )
        if field in ("choices", "pair") and cell.strip():
            parts = re.split(r"[|/,]" if field == "pair" else r"[|\n]", cell)
            lists.setdefault(field, []).extend(filter(None, map(clean, parts)))
        elif field and (text := clean(cell)):
            entry[field] = _KINDS.get(text.lower(), text.lower()) if field == "kind" else text
    choices, answer = lists.get("choices", []), str(entry.get("answer", ""))
    if (
        answer not in choices
        and re.fullmatch("[a-iA-I]", answer)
        and (place := ord(answer.lower()) - ord("a")) < len(choices)
    ):
        entry["answer"] = choices[place]
    return entry | lists


def _exercises(entries: Iterable[tuple[int, dict[str, object]]]) -> Iterator[tuple[int, Exercise]]:
    for line, entry in entries:
        try:
            yield line, msgspec.convert(entry, Exercise)
        except msgspec.ValidationError as error:
            raise SheetError(
                line, f"There is no kind “{entry['kind']}”.", "Write repeat, or nothing."
            ) from error
