"""Speech in English or a related language, labelled with another language's phones.

It gives that language hundreds of voices for the phones that both have, and the only examples of the
sounds that English speakers say by mistake.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from engine.decode.graph import STATES
from engine.decode.transcript import SpokenWord, Transcript
from engine.text.language import Language
from engine.text.phones import PhoneSet, bare, is_stressed
from engine.training.alignment import Alignment
from engine.training.corpus import Corpus

_SECONDS_OF_AN_UNRATED_SPEAKER = 24
_KNOWN_LEARNERS_EVERY = 3  # recordings


def english_sample(corpus: Corpus) -> Corpus:
    """Every speaker, but little of each."""
    taken, kept = Counter[str](), []
    for number, recording in enumerate(corpus.recordings):
        if recording.ratings:
            kept += [recording] if recording.withheld or number % _KNOWN_LEARNERS_EVERY == 0 else []
        elif taken[recording.speaker] < _SECONDS_OF_AN_UNRATED_SPEAKER:
            taken[recording.speaker] += round(recording.seconds)
            kept.append(recording)
    return replace(corpus, recordings=kept)


def borrow(alignment: Alignment, lender: Language, phones: PhoneSet) -> Alignment:
    """Phones that the language has no use for are left untrusted, under the name of its first."""
    taught, theirs = _from_related if lender.estimated else _from_english, lender.phones
    states, trusted, words = alignment.states.copy(), alignment.trusted.copy(), []
    for word in alignment.transcript.words:
        said = []
        for position, (start, end) in enumerate(word.phones):
            symbol = taught(word, position, theirs, phones)
            said.append(symbol or phones.own[0])
            trusted[start:end] &= symbol is not None
            states[start:end] += STATES * (
                phones.number(said[-1]) - theirs.number(word.pronunciation[position])
            )
        words.append(
            replace(word, pronunciation=tuple(said), word=replace(word.word, pronunciations=(tuple(said),)))
        )
    return Alignment(states.astype(np.int32), trusted, alignment.words, Transcript(words, [], []))


def _from_related(word: SpokenWord, position: int, theirs: PhoneSet, phones: PhoneSet) -> str | None:
    symbol = word.pronunciation[position]
    return phones.spelled_as(theirs.ipa(symbol), theirs.kinds[theirs.number(symbol)])


def _from_english(word: SpokenWord, position: int, english: PhoneSet, phones: PhoneSet) -> str | None:
    table, (symbol, after) = phones.from_english, (*word.pronunciation, "")[position : position + 2]
    # A stop has its puff of air only where it starts a word with a stressed vowel.
    if english.kinds[english.number(symbol)] == "stop" and (position or not is_stressed(after)):
        return None
    return table.get(symbol) or table.get(bare(symbol))
