"""What the teacher adds to a folder of work, and keeps in it: the class list, and their own rulings."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec

from engine.assessment import LOWEST_GRADE, NATIVE_GRADE, Assessment
from engine.coaching.mistakes import Fault, Flag, without_flags
from engine.errors import ElocuteError
from engine.saving import save_bytes

FILE = "elocute-marks.json"
_FORMAT = 1


class FlagRuling(msgspec.Struct, frozen=True):
    """It names its place by the text, since another model may find other words around it."""

    start: int  # of the written word
    word: str
    fault: Fault
    phone: int
    wrong: bool


class Ruling(msgspec.Struct, frozen=True, omit_defaults=True):
    grade: Annotated[int, msgspec.Meta(ge=LOWEST_GRADE, le=NATIVE_GRADE)] | None = None
    flags: tuple[FlagRuling, ...] = ()

    def with_flag(self, result: Assessment, flag: Flag, wrong: bool | None) -> "Ruling":
        """`wrong` None leaves it to the machine again."""
        word = result.words[flag[0]]
        place = ((word.span or (0, 0))[0], word.text or "", flag[1], flag[2])
        others = tuple(
            each for each in self.flags if (each.start, each.word, each.fault, each.phone) != place
        )
        return Ruling(self.grade, others if wrong is None else (*others, FlagRuling(*place, wrong)))

    def applied(self, result: Assessment) -> Assessment:
        for ruled in self.flags:
            for place, word in enumerate(result.words):
                if word.miscue or (word.span or (0, 0))[0] != ruled.start or word.text != ruled.word:
                    continue
                if ruled.fault is Fault.SOUND and not 0 <= ruled.phone < len(word.phones):
                    continue
                if ruled.wrong:
                    phones = list(word.phones)
                    phones[ruled.phone] = replace(phones[ruled.phone], flagged_from=1, judged=True)
                    word = replace(word, phones=tuple(phones), flagged_from=1, guessed=False)
                    result = replace(result, words=(*result.words[:place], word, *result.words[place + 1 :]))
                else:
                    result = without_flags(result, [(place, ruled.fault, ruled.phone)])
        return replace(result, grade=self.grade) if self.grade else result


class Markbook(msgspec.Struct):
    format: int = _FORMAT
    lesson: str = ""  # the file that the teacher chose
    names: list[str] = []
    owners: dict[str, str] = {}  # by file, where its name does not tell
    rulings: dict[str, Ruling] = {}  # by take


def read_markbook(folder: Path) -> Markbook:
    try:
        book = msgspec.json.decode((folder / FILE).read_text(encoding="utf-8-sig"), type=Markbook)
    except FileNotFoundError:
        return Markbook()
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        raise ElocuteError(f"{folder / FILE} cannot be read ({error}). Mend it, or move it away.") from error
    if book.format > _FORMAT:
        raise ElocuteError(f"{folder / FILE} was written by a newer Elocute. Update this one.")
    return book


def update_markbook(folder: Path, change: Callable[[Markbook], object]) -> Markbook:
    """It is read again first, so that another teacher's rulings are kept."""
    change(book := read_markbook(folder))
    book.rulings = {take: ruling for take, ruling in book.rulings.items() if ruling != Ruling()}
    save_bytes(folder / FILE, msgspec.json.format(msgspec.json.encode(book)))
    return book
