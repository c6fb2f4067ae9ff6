"""What the scores of a segment say about each of its phones and words."""

import numpy as np

from engine.acoustic.sound import Sound
from engine.assessment import LEVELS, AddedSound, PhoneResult, Stress, WordResult
from engine.audio.units import Floats, Ints, to_seconds
from engine.decode.graph import STATES
from engine.decode.transcript import FrameSpan, SpokenWord, Transcript
from engine.scoring.features import PhoneFeatures
from engine.scoring.grade import percent
from engine.scoring.learned import LearnedScores, Output, stress_share
from engine.scoring.stress import MISPLACED_STRESS, StressEvidence
from engine.scoring.strictness import confidence
from engine.take.edges import trim_edges
from engine.take.model import Model
from engine.take.variants import among_variants
from engine.text.phones import PAUSE
from engine.text.script import Token

_SURE_OF_HEARD, _LEAST_DOUBT, _UNCLEAR = 0.6, 0.2, -1


class Findings:
    """Times are from the start of the take."""

    def __init__(self, model: Model, sound: Sound, tokens: tuple[Token, ...], first_frame: int) -> None:
        self._model, self._sound, self._tokens, self._first_frame = model, sound, tokens, first_frame

    def spoken(
        self, transcript: Transcript, features: PhoneFeatures, learned: LearnedScores
    ) -> list[WordResult]:
        rivals, heard = _heard_instead(features, learned.heard)
        phones, words, row = self._phones(transcript, features, learned, heard), [], 0
        for word, stress in zip(transcript.words, features.stress, strict=True):
            rows = slice(row, row + len(word.phones))
            said = phones[rows]
            if self._model.estimated and any(phone.flagged_from for phone in said):
                said = among_variants(word, said, rivals[rows].tolist(), self._model.phones)
            words.append(self._word(word, said, learned.outputs[rows].mean(axis=0).tolist(), stress))
            row = rows.stop
        return words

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
                results += omitted(self._tokens[unseen:token])
                unseen = token + 1
            results.append(result)
        return results + omitted(self._tokens[unseen:])

    def _phones(
        self, transcript: Transcript, features: PhoneFeatures, learned: LearnedScores, heard: Ints
    ) -> list[PhoneResult]:
        inventory = self._model.phones
        levels = self._model.thresholds.flagged_from(features.phones, confidence(learned.outputs))
        judged = (features.guessed == 0) & ~(features.narrow_band & inventory.treble[features.phones])
        flagged = (levels <= LEVELS) & judged
        symbols = [symbol for word in transcript.words for symbol in word.pronunciation]
        columns = (
            trim_edges(transcript.spans, self._sound.loudness),
            learned.outputs[:, Output.PHONE],
            levels * flagged,
            np.where(flagged, heard, _UNCLEAR),
            judged,
        )
        return [
            PhoneResult(
                symbol,
                *self._times(span),
                percent(score),
                level or None,
                inventory.symbols[other] if other != _UNCLEAR else None,
                is_judged,
            )
            for symbol, span, score, level, other, is_judged in zip(
                symbols, *(column.tolist() for column in columns), strict=True
            )
        ]

    def _word(
        self, word: SpokenWord, phones: list[PhoneResult], means: list[float], evidence: StressEvidence | None
    ) -> WordResult:
        guessed = word.word.guessed
        return WordResult(
            word.word.text,
            phones[0].start,
            phones[-1].end,
            None,
            self._tokens[word.token].span,
            percent(means[Output.WORD]),
            percent(stress_share(means[Output.STRESS])),
            guessed,
            tuple(phones),
            () if guessed else tuple(self._added(before, span) for before, span in word.added),
            min((phone.flagged_from for phone in phones if phone.flagged_from), default=None),
            _stress(evidence, means[Output.STRESS]) if evidence else None,
        )

    def _added(self, before: int, span: FrameSpan) -> AddedSound:
        inventory = self._model.phones
        shares = np.exp(self._sound.posteriors.phones[slice(*span), inventory.vowels]).sum(axis=0)
        return AddedSound(before, inventory.symbols[inventory.vowels[shares.argmax()]], *self._times(span))

    def _repeated(self, word: SpokenWord) -> WordResult:
        times = self._times((word.start, word.end))
        return WordResult(word.word.text, *times, "repeated", self._tokens[word.token].span)

    def _times(self, span: FrameSpan) -> tuple[float, float]:
        return to_seconds(self._first_frame + span[0]), to_seconds(self._first_frame + span[1])


def _heard_instead(features: PhoneFeatures, heard: Floats) -> tuple[Ints, Ints]:
    """The likeliest other phone, and what is named: that one, if it holds most of the others' chance."""
    others, phones = heard.copy(), features.phones
    others[np.arange(len(others)), phones] = 0
    likeliest, doubt = others.argmax(axis=1), others.sum(axis=1)
    # A phone with no time of its own, which sounds like its neighbour, was dropped.
    squeezed = features.spans[:, 1] - features.spans[:, 0] == STATES
    beside = (likeliest == np.append(PAUSE, phones[:-1])) | (likeliest == np.append(phones[1:], PAUSE))
    sure = (others.max(axis=1) >= _SURE_OF_HEARD * doubt) & (doubt > _LEAST_DOUBT)
    named = np.where(sure, np.where(squeezed & beside, PAUSE, likeliest), _UNCLEAR)
    return likeliest.astype(np.int32), named.astype(np.int32)


def _stress(evidence: StressEvidence, log_odds: float) -> Stress:
    """Prominence alone is often wrong, so the scorer, which also hears the vowels, must agree."""
    if evidence.margin > 0:
        return Stress(evidence.expected, evidence.expected)
    misplaced = evidence.measurable and log_odds > MISPLACED_STRESS
    return Stress(evidence.expected, evidence.rival if misplaced else None)


def omitted(tokens: tuple[Token, ...]) -> list[WordResult]:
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
        for token in tokens
        if () not in token.readings  # such as the dash in "10-12", which need not be said
        for word in token.readings[0]
    ]
