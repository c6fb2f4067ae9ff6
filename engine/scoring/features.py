"""What the learned scorer is told about each phone that was read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.acoustic.model import Posteriors
from engine.acoustic.sound import Sound
from engine.audio.quality import is_narrow_band
from engine.audio.units import Floats, Ints
from engine.decode.transcript import SpokenWord, Transcript
from engine.scoring.acoustics import Acoustics
from engine.scoring.machine import (
    Durations,
    normalised_durations,
    phone_means,
    posterior_scores,
    rate_of_speech,
)
from engine.scoring.pairs import PairClassifiers
from engine.scoring.stress import Prominence, StressEvidence
from engine.text.phones import PAUSE, PhoneSet, is_stressed

_DURATIONS_FILE, _PAIRS_FILE, _STRESS_FILE = "durations.npy", "pairs.npz", "stress.npz"
STARTS_WORD, LOG_LENGTH = 0, 18  # columns of the values
USUAL_FRAMES = 8
# These columns measure the speech, and mean the same in every language. Those before them lay out the
# word, and those after them belong to one inventory.
MEASURES = slice(9, 36)


@dataclass(frozen=True)
class PhoneFeatures:
    """One row for each phone of a transcript's words."""

    phones: Ints
    spans: Ints
    guessed: Floats  # 1 in a word that the lexicon lacks
    posterior: Floats  # the EduSpeak paper's score
    margins: Floats  # the second paper's
    values: Floats
    stress: list[StressEvidence | None]  # for each word
    narrow_band: bool
    embedding: int  # how many of the values, the last ones, are the acoustic model's


@dataclass(frozen=True)
class Describer:
    """The small models that do not depend on a network."""

    phones: PhoneSet
    durations: Durations
    pairs: PairClassifiers
    prominence: Prominence

    @classmethod
    def load(cls, folder: Path, phones: PhoneSet) -> Self:
        durations = Durations(np.load(folder / _DURATIONS_FILE))
        return cls(
            phones,
            durations,
            PairClassifiers.load(folder / _PAIRS_FILE),
            Prominence.load(folder / _STRESS_FILE),
        )

    def save(self, folder: Path) -> None:
        np.save(folder / _DURATIONS_FILE, self.durations.log_probabilities)
        self.pairs.save(folder / _PAIRS_FILE)
        self.prominence.save(folder / _STRESS_FILE)

    def describe(self, transcript: Transcript, sound: Sound) -> PhoneFeatures:
        """The transcript must have a word."""
        posteriors, spans = sound.posteriors, transcript.spans
        acoustics = Acoustics.measure(sound.features, sound.pitch, spans)
        stress = self.prominence.weigh(transcript, acoustics, self.phones)
        words = zip(transcript.words, stress, strict=True)
        layout = np.array([row for word in words for row in _word_layout(*word, self.phones)], np.float32)
        heads = np.hstack([posteriors.phones, posteriors.native])
        means = phone_means(np.hstack([heads, np.exp(heads)]), spans).reshape(len(spans), 4, -1)
        guessed = layout[:, 1]
        # A guess must not count against the reader, so whatever was said there is taken as expected.
        phones = np.where(guessed, means[:, 0, 1:].argmax(axis=1) + 1, layout[:, 0]).astype(np.int32)
        margins, narrow_band = (
            self.pairs.least_margins(phones, acoustics.spectra),
            is_narrow_band(sound.features),
        )
        columns = [
            layout[:, 2:],
            margins,
            np.full(len(spans), narrow_band),
            *_fit(posteriors, means, phones, spans),
            *_timing(posteriors, spans),
            self.durations.scores(phones, spans) / 3 + 1,
            *_melody(acoustics),
            means[:, :2] / 4 + 1.5,
            means[:, 2:],
            phone_means(posteriors.embedding, spans),
        ]
        posterior = posterior_scores(posteriors.native, phones, spans)
        values = np.hstack([column.reshape(len(spans), -1) for column in columns], dtype=np.float32)
        return PhoneFeatures(
            phones,
            spans,
            guessed,
            posterior,
            margins,
            values,
            stress,
            narrow_band,
            posteriors.embedding.shape[1],
        )


def _fit(posteriors: Posteriors, means: Floats, phones: Ints, spans: Ints) -> list[NDArray[np.generic]]:
    """`means` is (phones, 4, classes): of both heads' log posteriors, then of their posteriors."""
    rows = np.arange(len(phones))
    expected = means[rows, :, phones]
    rivals = means[:, :2].copy()
    rivals[rows, :, phones] = -np.inf
    peaks = [
        posteriors.phones[start:end, phone].max()
        for phone, (start, end) in zip(phones.tolist(), spans.tolist(), strict=True)
    ]
    return [
        expected[:, :2] / 3,
        2 * expected[:, 2:],
        (expected[:, :2] - rivals.max(axis=2)) / 4,
        np.array(peaks) / 3,
    ]


def _timing(posteriors: Posteriors, spans: Ints) -> list[NDArray[np.generic]]:
    frames = spans[:, 1] - spans[:, 0]
    gap_edges = np.stack([np.append(0, spans[:, 1]), np.append(spans[:, 0], len(posteriors.phones))])
    speech = np.append(0, np.cumsum(1 - np.exp(posteriors.phones[:, PAUSE])))
    extra_speech = np.log1p((speech[gap_edges[1]] - speech[gap_edges[0]]) / 10)
    gaps = np.log1p((gap_edges[1] - gap_edges[0]) / 10)
    gaps[[0, -1]] = 0  # waiting before and after is no part of the reading
    return [
        np.log(frames / USUAL_FRAMES, dtype=np.float32),
        frames <= 3,
        np.log(normalised_durations(spans)),
        np.full(len(spans), np.log(rate_of_speech(spans) / 8)),
        gaps[:-1],
        gaps[1:],
        extra_speech[:-1],
        extra_speech[1:],
    ]


def _melody(acoustics: Acoustics) -> list[NDArray[np.generic]]:
    voiced = (5 * acoustics.voicing - 1).clip(0, 1)
    pitch = voiced * acoustics.pitch / 3
    spread = np.sqrt(np.square(pitch).sum() / (voiced.sum() + 1))
    return [acoustics.loudness / 2, voiced, pitch.clip(-3, 3), np.full(len(pitch), spread)]


def _word_layout(
    word: SpokenWord, stress: StressEvidence | None, phones: PhoneSet
) -> list[tuple[float, ...]]:
    said = word.pronunciation
    added = {before for before, _ in word.added}
    margin = min(max(stress.margin, -5), 5) / 2 if stress else 0
    return [
        (
            phones.number(symbol),
            word.word.guessed,
            position == 0,
            position == len(said) - 1,
            1 / len(said),
            # Corpora disagree on the stress of monosyllables, and a pin may leave stress out.
            stress is not None,
            stress is not None and is_stressed(symbol),
            stress is not None and phones.is_vowel(symbol) and not is_stressed(symbol),
            margin,
            position in added,
            position + 1 in added,
        )
        for position, symbol in enumerate(said)
    ]
