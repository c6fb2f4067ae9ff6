"""Text on its way from and to a terminal."""

import re
import sys
from pathlib import Path

from engine.errors import ElocuteError


def printable(text: str) -> str:
    """Without the control characters by which a stranger's text could command the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def read_typed(path: Path) -> str:
    """Standard input for "-"."""
    from engine.course.sheets import SheetError, decode  # most commands do not need it

    try:
        return decode(sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes())
    except SheetError as error:
        raise ElocuteError(f"Cannot read {path}: {error.problem.message} {error.problem.fix}") from error
