"""A lesson as TOML, with the comments and layout of the file that it came from."""

from collections.abc import MutableMapping, Sequence
from itertools import pairwise
from typing import Any

import msgspec
import tomlkit

from engine.course.lessons import FORMAT, Exercise, Lesson, Turn
from engine.course.outline import landmarks


def lesson_toml(lesson: Lesson, source: str = "", origins: Sequence[int | None] | None = None) -> str:
    """`origins` gives each exercise's place in `source`, or None for a new one; by default, the same place.

    Each exercise is edited as a text of its own, so that the comments above it move with it.
    """
    head, tables, blocks = _blocks(source)
    document, others = tomlkit.parse(head), tomlkit.parse(tables)
    document.pop("exercise", None)  # they were written as one inline list
    facts = {"format": FORMAT} | _plain(msgspec.structs.replace(lesson, exercises=()))
    if "words" in others:
        _update(others, {"words": facts.pop("words", {})}, Lesson)
    _update(document, facts, Lesson)
    parts = [tomlkit.dumps(document), tomlkit.dumps(others)]
    places = range(len(lesson.exercises)) if origins is None else origins
    for exercise, origin in zip(lesson.exercises, places, strict=True):
        block: Any = tomlkit.parse(
            blocks[origin] if origin is not None and origin < len(blocks) else "[[exercise]]\n"
        )
        _update(block["exercise"][0], _plain(exercise), Exercise)
        parts.append(tomlkit.dumps(block))
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"


def _plain(record: msgspec.Struct) -> dict[str, Any]:
    return dict(msgspec.json.decode(msgspec.json.encode(record)))


def _blocks(source: str) -> tuple[str, str, list[str]]:
    """The lesson's own keys, its other tables, and each exercise, with the comments above each."""
    lines = source.split("\n")
    starts: list[tuple[int, object]] = [(0, "head")]
    for where, line, is_header in landmarks(source):
        if is_header:
            start = line - 1
            while (
                start > starts[-1][0]
                and lines[start - 1].lstrip()[:1] in ("#", "")
                and not _closes(lines[start - 1])
            ):
                start -= 1
            starts.append((start, where[:2] if where[0] == "exercise" else "tables"))
    texts: dict[object, str] = {}
    for (start, owner), (end, _) in pairwise([*starts, (len(lines), None)]):
        texts[owner] = texts.get(owner, "") + "".join(f"{line}\n" for line in lines[start:end])
    texts = {owner: text.strip("\n") + "\n" for owner, text in texts.items()}
    return texts.pop("head"), texts.pop("tables", ""), list(texts.values())


def _closes(line: str) -> bool:
    """The last line of a long string may look like a comment."""
    return line.rstrip().endswith(('"""', "'''"))


def _update(table: MutableMapping[str, Any], wanted: dict[str, Any], shape: type[msgspec.Struct]) -> None:
    """Touches only what differs, and no key that Elocute does not know."""
    for field in msgspec.structs.fields(shape):
        key = field.encode_name
        value = wanted.get(key)
        if value is None:
            if key in table and table[key] not in (field.default, [], {}):
                del table[key]
        elif key == "turn" and key in table:
            _update_turns(table[key], value)
        elif key == "words" and key in table:
            for word in set(table[key]) - set(value):
                del table[key][word]
            table[key].update({word: said for word, said in value.items() if table[key].get(word) != said})
        elif table.get(key) != value:
            table[key] = _item(key, value)


def _update_turns(tables: Any, turns: list[dict[str, Any]]) -> None:
    while len(tables) > len(turns):
        del tables[len(tables) - 1]
    for table, turn in zip(tables, turns, strict=False):
        _update(table, turn, Turn)
    for table in _item("turn", turns[len(tables) :]):
        tables.append(table)


def _item(key: str, value: Any) -> Any:
    if key == "turn":
        tables = tomlkit.aot()
        for turn in value:
            _update(table := tomlkit.table(), turn, Turn)
            tables.append(table)
        return tables
    if key == "replies":
        replies = tomlkit.array().multiline(True)
        for reply in value:
            replies.append(entry := tomlkit.inline_table())
            entry.update(reply)
        return replies
    return value
