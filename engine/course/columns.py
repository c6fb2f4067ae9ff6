"""What a table's columns mean, and its rows as exercises."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from engine.course.lessons import Exercise
from engine.course.rules import MOST_EXERCISES
from engine.course.typed import SheetError, clean, without_markers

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
HEADER_WITHIN, MOST_COLUMNS, MOST_ROWS = 50, 100, 5 * MOST_EXERCISES
_TITLE_ROWS = 3


class Converted(str):
    """A cell that the spreadsheet made a date or a time of, so that what was typed is lost."""


def field_named(heading: str) -> str | None:
    name = re.sub(r"\(.*|[:*]", "", clean(heading[:100]).lower().replace("_", " ")).strip()
    return next((field for field, pattern in _HEADINGS.items() if re.fullmatch(pattern, name)), None)


def _fields(cells: list[str]) -> list[str | None]:
    """Words are the text only if no other column is, and letters are choices only beside a question."""
    fields = list(map(field_named, cells[:MOST_COLUMNS]))
    meant = {
        "words": None if "text" in fields else "text",
        "letter": "choices" if "prompt" in fields else None,
    }
    return [meant.get(field or "", field) for field in fields]


def find_header(rows: list[Row]) -> Row | None:
    """A title above it may itself be "Sentences", so the row that names most columns wins."""
    candidates = []
    for place, (line, cells) in enumerate([row for row in rows[:HEADER_WITHIN] if holds_text(row[1])]):
        fields, filled = set(_fields(cells)) - {None}, len(list(filter(None, cells)))
        # Further down a lone column, "sentence" or "word" is just one of its words.
        alone_is_header = place <= (_TITLE_ROWS if "text" in map(field_named, cells) else 0)
        if fields & {"text", "choices", "pair"} and (filled > 1 or alone_is_header):
            candidates.append((len(fields), filled, (line, cells)))
    return max(candidates, key=lambda found: found[:2])[2] if candidates else None


def no_header(line: int) -> SheetError:
    return SheetError(
        line,
        "It looks like a table, but no column is headed “text”.",
        "Put that word above the sentences, and “translation” above any.",
    )


def holds_text(cells: list[str]) -> bool:
    """Three backticks only frame what a chat program wrote."""
    return any(map(str.strip, cells)) and not cells[0].startswith("```")


def from_rows(rows: list[Row]) -> Numbered:
    rows = [row for row in rows if holds_text(row[1])]
    if rows and rows[-1][0] >= MOST_ROWS:
        raise SheetError(MOST_ROWS, f"There are more than {MOST_ROWS:,} rows.", "Split the lesson.")
    if header := find_header(rows):
        fields = _fields(header[1]) + [None] * (len(header[1]) - MOST_COLUMNS)
        rows = [row for row in rows if row[0] > header[0] and row[1] != header[1]]
    else:
        worded = {
            i: line for line, cells in rows for i, cell in enumerate(cells) if any(map(str.isalpha, cell))
        }
        if len(worded) > 1 or (len(rows) > 1 and "translation" in map(field_named, rows[0][1])):
            raise no_header(rows[0][0])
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
        if field and isinstance(cell, Converted):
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
