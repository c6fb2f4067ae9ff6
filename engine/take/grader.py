"""The second stage: aligns and scores one whole segment."""

from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from engine.assessment import LEVELS, AddedSound, PhoneResult, WordResult
from engine.audio.logmel import mel_power
from engine.audio.quality import Quality, measure_quality
from engine.audio.units import HOP, Ints, Samples, Seconds, to_seconds
from engine.decode.transcript import FrameSpan, SpokenWord, Transcript
from engine.scoring.features import describe_phones
from engine.scoring.grade import ScoredPhones, percent
from engine.scoring.learned import Output
from engine.scoring.match import Match, measure_match
from engine.scoring.strictness import confidence
from engine.take.edges import absorb_insertions, trim_edges
from engine.take.follower import REACH
from engine.take.listener import Sound, align_reading, hear
from engine.take.model import Model
from engine.text.script import Token

_SURE_OF_HEARD = 0.6


@dataclass(frozen=True)
class Segment:
    words: list[WordResult]
    read: dict[int, ScoredPhones]  # by sentence
    match: Match
    quality: Quality


def grade_segment(model: Model, samples: Samples, tokens: tuple[Token, ...], first_frame: int) -> Segment:
    if len(samples) < HOP:
        return Segment([result for token in tokens for result in _omitted(token)], {}, Match(), Quality())
    sound = hear(model.acoustic, mel_power(samples))
    transcript = align_reading(sound, tokens[:REACH], model.phones)
    writer = _Writer(model, sound, tokens, first_frame)
    spans, inserted = absorb_insertions(transcript.spans, transcript.inserted)
    spoken, read = (
        writer.score(transcript, trim_edges(spans, sound.loudness)) if transcript.words else ([], {})
    )
    scored = ScoredPhones.join(list(read.values())) if read else None
    match = measure_match(transcript, min(len(tokens), REACH), scored, sound.posteriors, model.phones)
    return Segment(
        writer.in_order(replace(transcript, inserted=inserted), spoken),
        read,
        match,
        measure_quality(samples, sound.loudness),
    )


class _Writer:
    """Turns one segment's transcript into results, timed from the start of the take."""

    def __init__(self, model: Model, sound: Sound, tokens: tuple[Token, ...], first_frame: int) -> None:
        self._model, self._sound, self._tokens, self._first_frame = (model, sound, tokens, first_frame)

    def score(self, transcript: Transcript, shown: Ints) -> tuple[list[WordResult], dict[int, ScoredPhones]]:
        model, sound = self._model, self._sound
        features = describe_phones(
            transcript, sound.posteriors, sound.features, model.phones, model.durations
        )
        learned = model.scorer.score(features)
        scored = ScoredPhones.of(features, learned.outputs, self._first_frame)
        levels = model.thresholds.flagged_from(features.phones, confidence(learned.outputs))
        flagged = (levels <= LEVELS) & (features.guessed == 0)
        heard = learned.heard.argmax(axis=1)
        named = flagged & (learned.heard.max(axis=1) >= _SURE_OF_HEARD) & (heard != features.phones)
        symbols = [symbol for word in transcript.words for symbol in word.pronunciation]
        columns = (
            shown + self._first_frame,
            scored.outputs[:, Output.PHONE],
            levels * flagged,
            np.where(named, heard, -1),
        )
        phones = [
            PhoneResult(
                symbol,
                to_seconds(start),
                to_seconds(end),
                percent(score),
                level or None,
                model.phones.symbols[other] if other >= 0 else None,
            )
            for symbol, (start, end), score, level, other in zip(
                symbols, *(c.tolist() for c in columns), strict=True
            )
        ]
        words, read, row = [], {}, 0
        for sentence, group in groupby(transcript.words, lambda word: self._tokens[word.token].sentence):
            first = row
            for word in group:
                rows = slice(row, row + len(word.phones))
                words.append(self._spoken(word, phones[rows], scored.outputs[rows].mean(axis=0).tolist()))
                row = rows.stop
            read[sentence] = scored[first:row]
        return words, read

    def in_order(self, transcript: Transcript, spoken: list[WordResult]) -> list[WordResult]:
        """Every word of the text, with extra speech where it fell."""
        timed: list[tuple[int, int | None, WordResult]] = [
            *(
                (word.start, word.token, result)
                for word, result in zip(transcript.words, spoken, strict=True)
            ),
            *((word.start, None, self._repeated(word)) for word in transcript.repeated),
            *(
                (span[0], None, WordResult(None, *self._times(span), "inserted"))
                for span in transcript.inserted
            ),
        ]
        results, unseen = [], 0
        for _, token, result in sorted(timed, key=lambda entry: entry[0]):
            if token is not None:
                results += [
                    omitted for skipped in self._tokens[unseen:token] for omitted in _omitted(skipped)
                ]
                unseen = token + 1
            results.append(result)
        return results + [omitted for skipped in self._tokens[unseen:] for omitted in _omitted(skipped)]

    def _spoken(self, word: SpokenWord, phones: list[PhoneResult], means: list[float]) -> WordResult:
        guessed = word.word.guessed
        return WordResult(
            word.word.text,
            phones[0].start,
            phones[-1].end,
            None,
            self._tokens[word.token].span,
            percent(means[Output.WORD]),
            percent(means[Output.STRESS]),
            guessed,
            tuple(phones),
            () if guessed else tuple(self._added(before, span) for before, span in word.added),
            min((phone.flagged_from for phone in phones if phone.flagged_from), default=None),
        )

    def _added(self, before: int, span: FrameSpan) -> AddedSound:
        inventory = self._model.phones
        shares = np.exp(self._sound.posteriors.phones[slice(*span), inventory.vowels]).sum(axis=0)
        return AddedSound(before, inventory.symbols[inventory.vowels[shares.argmax()]], *self._times(span))

    def _repeated(self, word: SpokenWord) -> WordResult:
        times = self._times((word.start, word.end))
        return WordResult(word.word.text, *times, "repeated", self._tokens[word.token].span)

    def _times(self, span: FrameSpan) -> tuple[Seconds, Seconds]:
        return to_seconds(self._first_frame + span[0]), to_seconds(self._first_frame + span[1])


def _omitted(token: Token) -> list[WordResult]:
    if () in token.readings:  # such as the dash in "10-12", which need not be said
        return []
    return [
        WordResult(
            word.text,
            None,
            None,
            "omitted",
            token.span,
            0.0,
            0.0,
            word.guessed,
            tuple(PhoneResult(symbol, None, None, 0.0, 1, "") for symbol in word.pronunciations[0]),
            (),
            1,
        )
        for word in token.readings[0]
    ]
