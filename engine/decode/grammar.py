"""Choices and JSGF rules, compiled into a search graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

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
from engine.decode.reading import INSERTION_COST, PAUSE_COST, Place, add_token
from engine.decode.viterbi import Search
from engine.errors import ElocuteError
from engine.text.language import Language
from engine.text.phones import PAUSE

MAX_WORDS = 20_000  # once rule references are written out
_MAX_PARTS = 5 * MAX_WORDS
_BEAM = 700  # wide, since a reader who starts again falls far behind for a while
_HASTY_BEAM = 250
_MOST_ANSWERS, _MOST_SHORTFALL = 4, 70


class Answer(NamedTuple):
    text: str
    tags: tuple[str, ...]
    shortfall: float  # of its path's score, against the best answer's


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

    def answers(self, emissions: Floats, hasty: bool = False) -> list[Answer]:
        """The best answer, then any close rivals that end in another word. A `hasty` search may miss them."""
        graph, search = self.graph, Search(self.graph, _HASTY_BEAM if hasty else _BEAM)
        search.advance(emissions)
        endings = np.flatnonzero(graph.targets == graph.final)
        scores = {
            arc: search.score_at(graph.sources[arc]) - float(graph.costs[arc]) for arc in endings.tolist()
        }
        answers = []
        for arc in sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_ANSWERS]:
            shortfall = search.score_at(graph.final) - scores[arc]
            if shortfall <= _MOST_SHORTFALL and (path := search.path_to(graph.sources[arc])):
                labels = [graph.labels[taken] for taken in [*path.arcs.tolist(), arc]]
                words = [self.written[p.token] for p in labels if isinstance(p, Place) and p.starts_token]
                tags = tuple(label for label in labels if isinstance(label, str))
                answers += [Answer(" ".join(filter(None, words)), tags, shortfall)] if words else []
        return answers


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
        self._final = self._builder.node()
        self._written: list[str] = []
        self._word_ends: set[int] = set()
        self._loops: list[tuple[int, int]] = []
        self._parts = 0

    def compile(self, public: Expansion) -> tuple[Graph[Place | str], list[str]]:
        builder = self._builder
        self._allow_hesitation(START)
        self._add(public, START, self._final, {})
        builder.loop_back(self._loops)
        return builder.build(self._final), self._written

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
            # Each last word keeps a node of its own, so that rival answers survive to the end.
            after = target if number == len(tokens) and target != self._final else self._builder.node()
            add_token(self._builder, len(self._written), token, (source, after), self._phones, loose=True)
            self._written.append(text.written if number == 1 else "")
            self._allow_hesitation(after)
            source = after
        if source != target:
            self._builder.jump(source, target)
        return True

    def _enter(self, source: int, cost: float = 0) -> int:
        """A node of its own, so that looping back to it cannot lead into a neighbour."""
        entry = self._builder.node()
        self._builder.jump(source, entry, cost)
        return entry

    def _allow_hesitation(self, node: int) -> None:
        if node not in self._word_ends:
            self._word_ends.add(node)
            self._builder.phone(node, node, PAUSE, PAUSE_COST)
            self._builder.phone(node, node, self._phones.any_speech, INSERTION_COST)
