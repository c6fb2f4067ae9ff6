"""The class list, and which of its learners a file is from."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from anyascii import anyascii

from engine.course.typed import clean, without_markers
from engine.errors import ElocuteError

_MOST_NAMES = 1000
_NAME_HEADING = re.compile(
    r"((first|last|full|family|given|student|learner|pupil)('?s)?\W*)*((sur|fore)?names?)?:?", re.I
)
_NOT_NAMES = """and at aud audio class clip copy english ex exercise file final for from homework hw ipad
iphone lesson m memo message my new no note of page part phone pronunciation ptt reading rec record recorded
recording sentence speaking sprachmemo take task track try unit voice wa week whatsapp"""
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# Dates, class names such as 7B, and the ending of "Tom's".
_NOISE = re.compile(rf"\d+\W?{_MONTH}\W+\d{{4}}|\b{_MONTH}\W+\d+\W+\d{{4}}|\b\d+[a-z]\b|'s\b", re.I)


def read_names(pasted: str) -> list[str]:
    """One a line, all on one line, or a register with other columns beside them."""
    lines = [line for line in pasted.splitlines() if line.strip() and not line.startswith("```")]
    if len(lines) > _MOST_NAMES or len(pasted) > 500 * _MOST_NAMES:
        raise ElocuteError(f"The class list is longer than the limit of {_MOST_NAMES:,} names.")
    separator = next((each for each in "\t;" if each in pasted), ",")
    rows = [
        list(map(clean, cells)) for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True)
    ]
    headed = [
        [n for n, cell in enumerate(cells) if cell and _NAME_HEADING.fullmatch(cell)] for cells in rows[:5]
    ]
    if columns := next(filter(None, headed), None):
        # Under a lone heading, a comma is part of the name.
        whole = len(rows[headed.index(columns)]) == 1
        rows = [
            cells if whole else [cells[n] for n in columns if n < len(cells)]
            for cells in rows[headed.index(columns) + 1 :]
        ]
    elif len(rows) == 1 and separator != "\t":
        rows = [[cell] for cell in rows[0]]
    joiner = ", " if separator == "," and not (columns and len(columns) > 1) else " "
    worded = (
        joiner.join(cell for cell in cells if "@" not in cell and re.search(r"[^\W\d]{2}|[^\x00-\x7f]", cell))
        for cells in rows
    )
    names = without_markers(list(filter(None, worded)))
    if lines and not names:
        raise ElocuteError("No names were found in the class list. Put one on each line.")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise ElocuteError(
            f"{twice[0]} is on the class list twice. If they are two learners, add a middle name."
        )
    return names


def _words(text: str) -> list[str]:
    """Müller, Mueller and Muller all give the same."""
    plain = _NOISE.sub(" ", anyascii(text)).replace("'", "").replace("WhatsApp", "").replace("iP", "ip")
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower()
    return re.findall(r"[a-z]+", re.sub(r"(?<=[aou])e(?=[a-z])", "", spaced))


class Roll:
    def __init__(self, names: list[str], lesson_texts: Iterable[str]) -> None:
        self._names = {name: _words(name) for name in names}
        self._usual = set(_words(_NOT_NAMES))
        self._in_lesson = {word for text in lesson_texts for word in _words(text)}

    def typed(self, name: str) -> str:
        """Someone who is not on the list keeps the name that they gave."""
        words = _words(name)
        return _only(self._wholly(name, words) or self._partly(words)) or clean(name)[:60]

    def of_file(self, parts: Sequence[str]) -> str:
        """From its folders' names and its own. Raises ElocuteError rather than guess."""
        label = " ".join(parts)
        if owner := _only(self._wholly(label, _words(label))):
            return owner
        unusual = [[word for word in _words(part) if word not in self._usual] for part in parts]
        telling = [[word for word in words if word not in self._in_lesson] for words in unusual]
        for words in (*unusual, *telling):
            if owner := _only(self._partly(words)):
                return owner
        if hinted := [
            name for name, own in self._names.items() if any(set(own) & set(words) for words in unusual)
        ]:
            raise ElocuteError(f"It may be from {' or '.join(hinted[:4])}. Say whose it is.")
        if not (words := next((words for words in telling if words), [])):
            raise ElocuteError("Its name does not say whose it is.")
        return " ".join(dict.fromkeys(words)).title()

    def _wholly(self, label: str, words: list[str]) -> list[str]:
        """A one-word name that is also a word of the lesson needs more than to be there."""
        held = {
            name: own
            for name, own in self._names.items()
            if own and (set(own) <= set(words) or not {"".join(own), "".join(own[::-1])}.isdisjoint(words))
            if len(own) > 1 or own[0] not in self._in_lesson
        }
        fullest = [
            name for name, own in held.items() if not any(set(own) < set(other) for other in held.values())
        ]
        return [name for name in fullest if name.casefold() in clean(label).casefold()] or fullest

    def _partly(self, words: list[str]) -> list[str]:
        """The words ana and ana l mean Ana Lopez, but ana silva is someone else."""
        return [
            name
            for name, own in self._names.items()
            if any(len(word) > 1 for word in words)
            and all(
                word in own or (len(word) == 1 and any(part[0] == word for part in own)) for word in words
            )
        ]


def _only(names: list[str]) -> str | None:
    if len(names) > 1:
        raise ElocuteError(f"It could be from {' or '.join(names[:4])}. Say whose it is.")
    return next(iter(names), None)
