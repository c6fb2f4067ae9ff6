"""Parses the Java Speech Grammar Format."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import ElocuteError

MAX_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Text:
    written: str
    line: int


@dataclass(frozen=True)
class Reference:
    name: str
    line: int


@dataclass(frozen=True)
class Series:
    parts: tuple["Expansion", ...]


@dataclass(frozen=True)
class Alternatives:
    options: tuple[tuple["Expansion", float], ...]  # each with its cost


@dataclass(frozen=True)
class Repeat:
    """Once or more."""

    part: "Expansion"


@dataclass(frozen=True)
class Tagged:
    part: "Expansion"
    tag: str


Expansion = Text | Reference | Series | Alternatives | Repeat | Tagged
NULL, VOID = Series(()), Alternatives(())


class _Lexeme(NamedTuple):
    kind: str
    text: str
    line: int


_LEXEME = re.compile(
    r"""(?P<skip>\s+|//[^\n]*|/\*.*?\*/|\#JSGF[^;\n]*;?)
    |<(?P<rule>[^<>\s]+)>
    |"(?P<quoted>(?:[^"\\\n]|\\.)*)"
    |\{(?P<tag>(?:[^}\\]|\\.)*)\}
    |/\s*(?P<weight>(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?)f?\s*/
    |(?P<mark>[;=|*+()\[\]])
    |(?P<word>[^\s;=|*+()\[\]<>{}"/]+)
    |(?P<stray>.)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def grammar_error(line: int, cause: str) -> ElocuteError:
    return ElocuteError(f"Line {line} of the grammar: {cause}.")


def parse_jsgf(source: str) -> tuple[Expansion, dict[str, Expansion]]:
    """Any of the public rules, and every rule by name."""
    if len(source) > MAX_CHARACTERS:
        raise ElocuteError(f"The grammar is longer than the limit of {MAX_CHARACTERS:,} characters.")
    return _Parser(source).grammar()


def optional(part: Expansion) -> Expansion:
    return Alternatives(((part, 0), (NULL, 0)))


def _lexemes(source: str) -> Iterator[_Lexeme]:
    line = last_used = 1
    for match in _LEXEME.finditer(source):
        kind = str(match.lastgroup)
        if kind == "stray":
            raise grammar_error(line, f"“{match[0]}” is unmatched or out of place")
        if kind != "skip":
            text = re.sub(r"\\(.)", r"\1", match[kind]) if kind in ("quoted", "tag") else match[kind]
            yield _Lexeme(text if kind == "mark" else kind, text, line)
            last_used = line
        line += match[0].count("\n")
    yield _Lexeme("end", "", last_used)


class _Parser:
    def __init__(self, source: str) -> None:
        self._lexemes = _lexemes(source)
        self._next = next(self._lexemes)
        self._name = ""
        self._references: list[Reference] = []

    def grammar(self) -> tuple[Expansion, dict[str, Expansion]]:
        rules: dict[str, Expansion] = {"NULL": NULL, "VOID": VOID}
        public = []
        if self._take("word", "grammar"):
            self._name = self._expect("word", "the grammar's name").text
            self._expect(";", "“;”")
        while self._next.kind != "end":
            if lexeme := self._take("word", "import"):
                raise grammar_error(
                    lexeme.line, "imports are not supported, so copy the rules into this file"
                )
            is_public = self._take("word", "public")
            rule = self._expect("rule", "a rule, such as <answer> = yes | no;")
            if rule.text in rules:
                raise grammar_error(rule.line, f"<{rule.text}> is already defined")
            self._expect("=", "“=”")
            rules[rule.text] = self._alternatives()
            self._expect(";", f"“;” to end <{rule.text}>")
            public += [(Reference(rule.text, rule.line), 0.0)] if is_public else []
        for reference in self._references:
            if reference.name not in rules:
                raise grammar_error(reference.line, f"<{reference.name}> is not defined")
        if not public:
            raise grammar_error(self._next.line, "no rule is public, so nothing can be said")
        return Alternatives(tuple(public)), rules

    def _alternatives(self) -> Expansion:
        options: list[tuple[Expansion, float]] = []
        while not options or self._take("|"):
            weight = self._take("weight")
            options.append((self._series(), float(weight.text[:30]) if weight else 1.0))
        if len(options) == 1:
            return options[0][0]
        heaviest = max(weight for _, weight in options)
        return Alternatives(tuple((part, math.log(heaviest / weight)) for part, weight in options if weight))

    def _series(self) -> Expansion:
        parts = [self._item()]
        while self._next.kind in ("word", "quoted", "rule", "(", "["):
            parts.append(self._item())
        return Series(tuple(parts)) if len(parts) > 1 else parts[0]

    def _item(self) -> Expansion:
        item: Expansion
        if lexeme := self._take("("):
            item = self._alternatives()
            self._expect(")", f"“)” to close the “(” on line {lexeme.line}")
        elif lexeme := self._take("["):
            item = optional(self._alternatives())
            self._expect("]", f"“]” to close the “[” on line {lexeme.line}")
        elif lexeme := self._take("rule"):
            item = Reference(lexeme.text.removeprefix(f"{self._name}."), lexeme.line)
            self._references.append(item)
        else:
            lexeme = self._take("quoted") or self._expect("word", "a word or a <rule>")
            item = Text(lexeme.text, lexeme.line)
        while lexeme := self._take("+") or self._take("*") or self._take("tag"):
            item = Tagged(item, lexeme.text.strip()) if lexeme.kind == "tag" else Repeat(item)
            item = optional(item) if lexeme.kind == "*" else item
        return item

    def _take(self, kind: str, text: str | None = None) -> _Lexeme | None:
        lexeme = self._next
        if lexeme.kind != kind or text not in (None, lexeme.text):
            return None
        self._next = next(self._lexemes)
        return lexeme

    def _expect(self, kind: str, wanted: str) -> _Lexeme:
        if lexeme := self._take(kind):
            return lexeme
        found = "the end of the file" if self._next.kind == "end" else f"“{self._next.text[:30]}”"
        raise grammar_error(self._next.line, f"expected {wanted} but found {found}")
