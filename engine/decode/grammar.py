"""Choices and JSGF rules, compiled into a search graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from engine.audio.units import Floats
from engine.decode.graph import START, Graph, GraphBuilder
from engine.decode.jsgf import (
    Alternatives,
    Expansion,
    Reference,
    Repeat,
    Series,
    Tagged,
    Text,
    grammar_error,
    parse_jsgf,
)
from engine.decode.reading import PAUSE_COST, Place, add_token
from engine.decode.viterbi import best_path
from engine.errors import ElocuteError
from engine.text.language import Language
from engine.text.phones import PAUSE

MAX_WORDS = 20_000  # once rule references are written out
_MAX_PARTS = 5 * MAX_WORDS
BEAM = 250
STRAY_COST = 60.0  # of speech before or after the answer


class Answer(NamedTuple):
    text: str
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Grammar:
    """Immutable, so switching between compiled grammars costs nothing."""

    graph: Graph[Place | str]  # a string is a tag
    written: list[str]  # what each token adds to the answer's text

    @classmethod
    def from_choices(cls, choices: Sequence[str], language: Language) -> Self:
        if isinstance(choices, str) or not choices:
            raise ElocuteError("Give a list of one or more choices.")
        return cls(*_Compiler(language, {}).compile(Alternatives(tuple((Text(c, 0), 0) for c in choices))))

    @classmethod
    def from_jsgf(cls, source: str, language: Language) -> Self:
        try:
            public, rules = parse_jsgf(source)
            return cls(*_Compiler(language, rules).compile(public))
        except RecursionError:
            raise ElocuteError("The grammar's brackets or rules are nested too deeply.") from None

    def best_answer(self, emissions: Floats) -> Answer | None:
        if (path := best_path(self.graph, emissions, BEAM)) is None:
            return None
        labels = [self.graph.labels[arc] for arc in path.arcs.tolist()]
        words = [
            self.written[label.token] for label in labels if isinstance(label, Place) and label.starts_token
        ]
        text = " ".join(filter(None, words))
        return Answer(text, tuple(label for label in labels if isinstance(label, str))) if text else None


class _Open(NamedTuple):
    """A rule that is being written out."""

    entry: int
    exit: int
    began_speaking: bool


class _Compiler:
    def __init__(self, language: Language, rules: Mapping[str, Expansion]) -> None:
        self._phones = language.phones
        self._read = cache(language.read)
        self._rules = rules
        self._builder = GraphBuilder[Place | str]()
        self._written: list[str] = []
        self._pauses: set[int] = set()
        self._loops: list[tuple[int, int]] = []
        self._parts = 0

    def compile(self, public: Expansion) -> tuple[Graph[Place | str], list[str]]:
        builder = self._builder
        final = builder.node()
        for edge in (START, final):
            self._allow_pause(edge)
            builder.phone(edge, edge, self._phones.any_speech, STRAY_COST)
        self._add(public, START, final, {})
        builder.loop_back(self._loops)
        return builder.build(final), self._written

    def _add(self, part: Expansion, source: int, target: int, open_rules: dict[str, _Open]) -> bool:
        """Joins two nodes by all that `part` can say. Returns whether that is always something."""
        builder = self._builder
        self._parts += 1
        if len(self._written) > MAX_WORDS or self._parts > _MAX_PARTS:
            raise ElocuteError(
                f"The grammar is larger than the limit of {MAX_WORDS:,} words, counting each use of a rule."
            )
        match part:
            case Text():
                return self._add_text(part, source, target)
            case Reference():
                return self._add_rule(part, source, target, open_rules)
            case Series(()):
                builder.jump(source, target)
                return False
            case Series(parts):
                speaks = False
                for number, item in enumerate(parts, start=1):
                    after = target if number == len(parts) else builder.node()
                    if self._add(item, source, after, open_rules) and not speaks:
                        speaks = True
                        open_rules = {
                            name: rule._replace(began_speaking=True) for name, rule in open_rules.items()
                        }
                    source = after
                return speaks
            case Alternatives(options):
                speaks = True
                for option, cost in options:
                    speaks &= self._add(
                        option, self._enter(source, cost) if cost else source, target, open_rules
                    )
                return speaks
            case Repeat(item) | Tagged(item):
                entry, done = (self._enter(source) if isinstance(part, Repeat) else source, builder.node())
                speaks = self._add(item, entry, done, open_rules)
                builder.jump(done, target, 0, part.tag if isinstance(part, Tagged) else None)
                self._loops += [(done, entry)] if isinstance(part, Repeat) else []
                return speaks

    def _add_rule(self, reference: Reference, source: int, target: int, open_rules: dict[str, _Open]) -> bool:
        name = reference.name
        if name not in open_rules:
            entry = self._enter(source)
            return self._add(
                self._rules[name], entry, target, open_rules | {name: _Open(entry, target, False)}
            )
        rule = open_rules[name]
        if not rule.began_speaking:
            raise grammar_error(
                reference.line, f"<{name}> is left-recursive: it begins with itself. Use + or * to repeat"
            )
        if rule.exit != target:
            raise grammar_error(reference.line, f"<{name}> may refer to itself only as its very last item")
        self._loops.append((source, rule.entry))
        return True

    def _add_text(self, text: Text, source: int, target: int) -> bool:
        if text.line and not text.written.strip(".,:!?…-–—"):
            return self._add(Series(()), source, target, {})
        try:
            tokens = self._read(text.written).tokens
        except ElocuteError as error:
            raise (grammar_error(text.line, str(error).rstrip(".")) if text.line else error) from None
        for number, token in enumerate(tokens, start=1):
            after = target if number == len(tokens) else self._builder.node()
            add_token(self._builder, len(self._written), token, (source, after), self._phones, loose=False)
            self._written.append(text.written if number == 1 else "")
            self._allow_pause(after)
            source = after
        return True

    def _enter(self, source: int, cost: float = 0) -> int:
        """A node of its own, so that looping back to it cannot lead into a neighbour."""
        entry = self._builder.node()
        self._builder.jump(source, entry, cost)
        return entry

    def _allow_pause(self, node: int) -> None:
        if node not in self._pauses:
            self._pauses.add(node)
            self._builder.phone(node, node, PAUSE, PAUSE_COST)
