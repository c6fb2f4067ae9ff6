"""The sentence as the learner sees it: written words, each with its sounds."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from engine.assessment import Assessment, WordResult
from engine.text.language import Language
from engine.text.script import Script, Span

_SPACE = re.compile(r"\s")


class Cell(NamedTuple):
    text: str  # with the punctuation around it
    span: Span | None  # None for speech that is not in the text
    sounds: tuple[tuple[str, ...], ...] = ()  # IPA, for each spoken word
    results: tuple[WordResult, ...] = ()
    joins_next: bool = False  # as the parts of "thirty-three" do
    sentence_end: int | None = None  # in a passage, on the last cell of each sentence


def cells_of(script: Script, assessment: Assessment | None, language: Language) -> list[Cell]:
    results: dict[Span | None, list[WordResult]] = defaultdict(list)
    extras: dict[Span | None, list[WordResult]] = defaultdict(list)  # by the word that follows
    waiting: list[WordResult] = []
    for word in assessment.words if assessment else ():
        if word.phones:
            results[word.span].append(word)
            extras[word.span] += waiting
            waiting = []
        else:
            waiting.append(word)

    # Punctuation goes with the word before it, up to the first space.
    edges = [0]
    for token, after in pairwise(script.tokens):
        space = _SPACE.search(script.written, token.span[1], after.span[0])
        edges.append(space.start() if space else after.span[0])
    edges.append(len(script.written))

    last_tokens = {token.sentence: token for token in script.tokens} if len(script.sentences) > 1 else {}
    cells: list[Cell] = []
    for token, (start, end) in zip(script.tokens, pairwise(edges), strict=True):
        spoken = results[token.span]
        said = [(word.text or "", word.said) for word in spoken]
        said = said or [(word.text, word.pronunciations[0]) for word in token.readings[0]]
        sounds = tuple([language.ipa(*word) for word in said])
        joins_next = bool(script.written[end : end + 1].strip())
        sentence_end = (
            script.sentences[token.sentence][1] if last_tokens.get(token.sentence) is token else None
        )
        cells += map(_extra, extras[token.span])
        cells.append(
            Cell(
                " ".join(script.written[start:end].split()),
                token.span,
                sounds,
                tuple(spoken),
                joins_next,
                sentence_end,
            )
        )
    return [*cells, *map(_extra, waiting)]


def _extra(word: WordResult) -> Cell:
    return Cell(f"+ {word.text or '…'}", None, results=(word,))
