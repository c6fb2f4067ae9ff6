"""JSON Lines in, one result for each line out."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path

from engine.assessment import Assessment
from engine.errors import ElocuteError


class Row:
    def __init__(self, fields: dict[str, object], folder: Path) -> None:
        self._fields, self._folder = fields, folder

    @property
    def audio(self) -> Path:
        return self._folder / self._string("audio")

    @property
    def text(self) -> str:
        return self._string("text")

    def _string(self, key: str) -> str:
        if not isinstance(value := self._fields.get(key), str):
            raise ElocuteError(f"“{key}” is missing, or is not a string.")
        return value


def run_batch(
    source: str, judge: Callable[[Row], Assessment], fail: Callable[[str], Assessment]
) -> Iterator[tuple[object, Assessment]]:
    """Each row's id and result, as soon as its line has arrived."""
    with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            fields: dict[str, object] = {}
            try:
                fields = _parse(line)
                result = judge(Row(fields, Path(source).parent))
            except ElocuteError as error:
                result = fail(f"Line {number}: {error}")
            yield fields.get("id"), result


def _parse(line: bytes) -> dict[str, object]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ElocuteError(f"This is not JSON in UTF-8: {error}.") from error
    if not isinstance(fields, dict):
        raise ElocuteError("This is not a JSON object.")
    return fields
