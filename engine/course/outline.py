"""Where things are in a lesson's TOML, which no TOML library tells."""

import re
from collections import Counter
from collections.abc import Iterator

from engine.course.rules import Where

_STRING = r'"""(?:\\.|[^\\])*?"{3,5}|' + r"'''.*?'{3,5}|" + r'"(?:\\.|[^"\\\n])*"|' + r"'[^'\n]*'"
_KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
_TOKEN = re.compile(
    rf"^[ \t]*\[(?P<array>\[)?[ \t]*(?P<table>[\w.-]+)[ \t]*\]\]?"
    rf"|^[ \t]*(?P<key>{_KEY})[ \t]*=|{_STRING}|#[^\n]*|(?P<item>\{{)",
    re.MULTILINE | re.DOTALL,
)


def landmarks(source: str) -> Iterator[tuple[Where, int, bool]]:
    """Each table, key and inline table: its path, its line from 1, and whether it is a table's header."""
    counts: Counter[Where] = Counter()
    table: Where = ()
    key: Where = ()
    line, position = 1, 0
    for token in _TOKEN.finditer(source):
        line, position = line + source.count("\n", position, token.start()), token.start()
        if token["table"]:
            table = ()
            for name in (names := token["table"].split(".")):
                table = (*table, name)
                counts[table] += bool(token["array"]) and name is names[-1]
                table += (counts[table] - 1,) if counts[table] else ()
            yield table, line, True
        elif token["key"]:
            yield (key := (*table, token["key"].strip("\"'"))), line, False
        elif token["item"]:
            counts[key] += 1
            yield (*key, counts[key] - 1), line, False
