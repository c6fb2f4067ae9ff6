"""Turns a lesson's TOML into a Lesson, and names every key that does not fit."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

import msgspec

from engine.course.lessons import Exercise, Kind, Lesson, Reply, Turn
from engine.course.rules import Problem, Where, nearest

_TABLES: dict[str, type] = {"exercise": Exercise, "turn": Turn, "replies": Reply}
_NEEDED: dict[type, str] = {Lesson: "title", Reply: "text"}
_WANTED: dict[object, str] = {
    str: 'text in quotes, as in {0} = "…"',
    bool: "{0} = true, without quotes",
    tuple[str, ...]: 'a list, as in {0} = ["…", "…"]',
    dict[str, str]: 'a [{0}] table of lines such as Ito = "IY1 T OW0"',
    Kind | None: "one of " + ", ".join(get_args(Kind)),
}


def lesson_from(table: dict[str, Any], thorough: bool) -> tuple[Lesson, list[Problem]]:
    """What does not fit is left out. Unknown keys are looked for only if `thorough`."""
    if not thorough:
        try:
            return msgspec.convert(table, Lesson), []
        except msgspec.ValidationError:
            pass
    problems = list(_prune(table, Lesson, ()))
    return msgspec.convert(table, Lesson), problems


@cache
def _types(shape: type) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(shape)}


def _prune(table: dict[str, Any], shape: type, where: Where) -> Iterator[Problem]:
    types, needed = _types(shape), _NEEDED.get(shape)
    if needed and needed not in table:
        yield Problem(where, f"The {needed} is missing.", f'Add {needed} = "…".')
    for key, value in list(table.items()):
        here = (*where, key)
        if key not in types:
            misplaced = "Move it above the first [[exercise]]." if key in _types(Lesson) else "Remove it."
            yield Problem(
                here, f"“{key}” means nothing here.", nearest(key.lower(), list(types), misplaced), True
            )
        elif key in _TABLES and isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
            for number, entry in enumerate(value):
                yield from _prune(entry, _TABLES[key], (*here, number))
        else:
            try:
                msgspec.convert(value, types[key])
            except msgspec.ValidationError:
                del table[key]
                tables = {
                    "exercise": "[[exercise]]",
                    "turn": "[[exercise.turn]]",
                    "replies": 'replies = [{{ text = "…" }}]',
                }
                wanted = tables.get(key) or _WANTED.get(types[key], "a whole number, without quotes")
                yield Problem(here, f"{key} has the wrong form.", f"Write {wanted.format(key)}.")
    if needed:
        table.setdefault(needed, "")
