"""What the learned scorer is told about each phone that was read."""

from dataclasses import dataclass

import numpy as np

from engine.acoustic.model import Posteriors
from engine.audio.units import Floats, Ints
from engine.decode.transcript import SpokenWord, Transcript
from engine.scoring.machine import (
    Durations,
    normalised_durations,
    phone_means,
    posterior_scores,
    rate_of_speech,
)
from engine.text.phones import PAUSE, PhoneSet


@dataclass(frozen=True)
class PhoneFeatures:
    """One row for each phone of a transcript's words."""

    phones: Ints
    spans: Ints
    guessed: Floats  # 1 in a word that the lexicon lacks
    posterior: Floats  # the paper's score
    values: Floats


def describe_phones(
    transcript: Transcript, posteriors: Posteriors, log_mel: Floats, inventory: PhoneSet, durations: Durations
) -> PhoneFeatures:
    """The transcript must have a word."""
    layout = np.array([row for word in transcript.words for row in _word_layout(word, inventory)], np.float32)
    spans = transcript.spans
    phones, guessed = layout[:, 0].astype(np.int32), layout[:, 1]
    heads = np.hstack([posteriors.phones, posteriors.native])
    means = phone_means(np.hstack([heads, np.exp(heads)]), spans).reshape(len(spans), 4, -1)
    # A guess must not count against the reader, so whatever was said there is taken as expected.
    phones = np.where(guessed, means[:, 0, 1:].argmax(axis=1) + 1, phones).astype(np.int32)

    rows = np.arange(len(phones))
    expected = means[rows, :, phones]
    rivals = means[:, :2].copy()
    rivals[rows, :, phones] = -np.inf
    peaks = [
        posteriors.phones[start:end, phone].max()
        for phone, (start, end) in zip(phones.tolist(), spans.tolist(), strict=True)
    ]
    frames = spans[:, 1] - spans[:, 0]
    gap_edges = np.stack([np.append(0, spans[:, 1]), np.append(spans[:, 0], len(log_mel))])
    speech = np.append(0, np.cumsum(1 - np.exp(posteriors.phones[:, PAUSE])))
    extra_speech = np.log1p((speech[gap_edges[1]] - speech[gap_edges[0]]) / 10)
    gaps = np.log1p((gap_edges[1] - gap_edges[0]) / 10)
    gaps[[0, -1]] = 0  # waiting before and after is no part of the reading
    loudness = phone_means(log_mel[:, 4:60].mean(axis=1, keepdims=True), spans)[:, 0]
    scalars = [
        *(expected[:, :2] / 3).T,
        *(2 * expected[:, 2:]).T,
        *((expected[:, :2] - rivals.max(axis=2)) / 4).T,
        np.array(peaks) / 3,
        np.log(frames / 8),
        frames <= 3,
        np.log(normalised_durations(spans)),
        durations.scores(phones, spans) / 3 + 1,
        np.full(len(spans), np.log(rate_of_speech(spans) / 8)),
        gaps[:-1],
        gaps[1:],
        extra_speech[:-1],
        extra_speech[1:],
        2 * (loudness - loudness.mean()),
    ]
    values = np.hstack(
        [
            np.array(scalars).T,
            layout[:, 2:],
            (means[:, :2] / 4 + 1.5).reshape(len(spans), -1),
            means[:, 2:].reshape(len(spans), -1),
        ],
        dtype=np.float32,
    )
    return PhoneFeatures(phones, spans, guessed, posterior_scores(posteriors.native, phones, spans), values)


def _word_layout(word: SpokenWord, inventory: PhoneSet) -> list[tuple[float, ...]]:
    said = word.pronunciation
    # Corpora disagree on the stress of monosyllables, and a pin may leave stress out.
    marked = sum(map(inventory.is_vowel, said)) > 1 and any(symbol.endswith("1") for symbol in said)
    added = {before for before, _ in word.added}
    return [
        (
            inventory.number(symbol),
            word.word.guessed,
            position == 0,
            position == len(said) - 1,
            marked and symbol.endswith("1"),
            marked and symbol[-1] in "02",
            position in added,
            position + 1 in added,
        )
        for position, symbol in enumerate(said)
    ]
