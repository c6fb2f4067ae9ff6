"""The class list, and which of its learners a file is from."""

import re
from collections.abc import Iterable

from anyascii import anyascii

from engine.course.sheets import clean, without_markers
from engine.errors import ElocuteError

_MOST_NAMES = 1000
_HEADING = re.compile(
    r"((first|last|full|family|given|sur|student|learner|pupil|class|list|e-?mail|id|name)s?\W*)+", re.I
)
_NOT_NAMES = """at audio class copy ex exercise file final homework hw lesson m memo new no of part ptt
reading rec record recording s sentence take task try unit voice wa week whatsapp"""


def read_names(pasted: str) -> list[str]:
    """One a line, or all on one line with commas between. Numbers and addresses beside them are dropped."""
    lines = [line for line in map(clean, pasted.splitlines()) if line and not _HEADING.fullmatch(line)]
    if len(lines) == 1:
        lines = re.split(r"\s*;\s*" if ";" in lines[0] else r"\s*,\s*", lines[0])
    names = (
        clean(re.sub(r"\S+@\S+|(?<!\S)\d{3,}(?!\S)|;", " ", line)).strip(" ,")
        for line in without_markers(lines)
    )
    if len(found := list(dict.fromkeys(filter(None, names)))) > _MOST_NAMES:
        raise ElocuteError(f"The class list is longer than the limit of {_MOST_NAMES:,} names.")
    return found


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", anyascii(text).replace("'", ""))
    return re.findall(r"[a-z]+|\d+", spaced.lower())


class Roll:
    def __init__(self, names: list[str], lesson_texts: Iterable[str]) -> None:
        self._names = {name: _words(name) for name in names}
        self._ordinary = {*_NOT_NAMES.split(), *(word for text in lesson_texts for word in _words(text))}

    def owner(self, label: str, typed: bool = False) -> str:
        """`label` is a file's name with its folders, or else a name that a learner `typed`.

        Someone who is not on the list keeps the name that they gave. Raises ElocuteError if it is unclear.
        """
        words = _words(label)
        whole = {name: parts for name, parts in self._names.items() if _holds(words, parts)}
        fullest = [
            name
            for name, parts in whole.items()
            if not any(set(parts) < set(other) for other in whole.values())
        ]
        exact = [name for name in fullest if name.casefold() in clean(label).casefold()]
        telling = [word for word in words if word.isalpha() and (typed or word not in self._ordinary)]
        matches = exact if len(exact) == 1 else fullest or self._partly(words, telling)
        if len(matches) > 1:
            raise ElocuteError(
                f"It could be from {' or '.join(matches[:4])}. Put the whole name in its file name."
            )
        if not matches and typed:
            return clean(label)[:60]
        if not matches and not telling:
            raise ElocuteError("Its file name does not say whose it is. Put the learner's name in it.")
        return matches[0] if matches else " ".join(dict.fromkeys(telling)).title()

    def _partly(self, words: list[str], telling: list[str]) -> list[str]:
        """The words ana and ana l mean Ana Lopez, but ana silva is someone else."""
        return [
            name
            for name, parts in self._names.items()
            if any(len(word) > 1 and word.isalpha() and word in parts for word in telling or words)
            and all(
                word in parts or (len(word) == 1 and any(part[0] == word for part in parts))
                for word in telling
            )
        ]


def _holds(words: list[str], parts: list[str]) -> bool:
    return bool(parts) and (
        set(parts) <= set(words) or not {"".join(parts), "".join(parts[::-1])}.isdisjoint(words)
    )
