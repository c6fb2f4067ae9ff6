"""Text on its way from and to a terminal."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path

from engine.errors import ElocuteError

_LARGEST = 5_000_000  # bytes


def printable(text: str) -> str:
    """Without the control characters by which a stranger's text could command the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def read_typed(path: Path) -> str:
    """Standard input for "-"."""
    from engine.course.typed import SheetError, decode  # most commands do not need it

    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        content = file.read(_LARGEST + 1)
    if len(content) > _LARGEST:
        raise ElocuteError(f"{path} is larger than the limit of {_LARGEST // 10**6} MB.")
    try:
        return decode(content)
    except SheetError as error:
        raise ElocuteError(f"Cannot read {path}: {error.problem.message} {error.problem.fix}") from error
