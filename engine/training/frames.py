"""Batches of augmented frames and their targets, for the acoustic network."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.audio.logmel import BANDS, log_mel, speech_level
from engine.audio.units import HOP, Floats, Ints, from_decibels
from engine.decode.graph import phone_of
from engine.text.phones import PAUSE
from engine.training.alignment import IGNORED, Alignment
from engine.training.augment import Augmenter
from engine.training.corpus import Corpus, Recording

_BATCH_FRAMES = 7000
_POOL = 800  # examples sorted together, so that a batch needs little padding


@dataclass(frozen=True)
class Frames:
    features: Floats
    states: Ints
    native_phones: Ints


@dataclass(frozen=True)
class Phrase:
    recording: Recording
    tokens: slice
    frames: slice


def cut_phrases(recording: Recording, alignment: Alignment, sizes: Iterator[int]) -> Iterator[Phrase]:
    """Runs of words, each with the pauses on both sides of it."""
    words, first = alignment.words, 0
    while first < len(words):
        last = first + next(sizes)
        last = len(words) if len(words) - last < 3 else last
        start = words[first - 1, 1] if first else 0
        end = words[last, 0] if last < len(words) else len(alignment.states)
        yield Phrase(recording, slice(first, last), slice(start, end))
        first = last


class FrameBatches:
    """One pass: every rated learner, and half of everyone else."""

    def __init__(self, corpus: Corpus, alignments: dict[str, Alignment], rng: np.random.Generator) -> None:
        self._rng = rng
        self._alignments = alignments
        self._augment = Augmenter(corpus, rng)
        self._phrases = [
            phrase
            for r in corpus.recordings
            if not r.withheld and r.key in alignments
            for phrase in cut_phrases(r, alignments[r.key], self._sizes(r))
            if r.ratings or rng.random() < 0.5
        ]

    def __iter__(self) -> Iterator[tuple[float, Frames]]:
        """Each batch, with the share of the pass that is done."""
        pools = np.array_split(self._rng.permutation(len(self._phrases)), 1 + len(self._phrases) // _POOL)
        for done, pool in enumerate(pools):
            examples = [self._example(self._phrases[i]) for i in pool]
            examples += [self._no_speech() for _ in range(len(pool) // 80)]
            examples.sort(key=lambda example: len(example.states))
            ends = np.cumsum([len(example.states) for example in examples])
            groups = (ends - 1) * max(1, ends[-1] // _BATCH_FRAMES) // ends[-1]
            order = self._rng.permutation(np.unique(groups))
            for number, group in enumerate(order):
                batch = _stack([examples[i] for i in np.flatnonzero(groups == group)])
                yield (done + number / len(order)) / len(pools), batch

    def _sizes(self, recording: Recording) -> Iterator[int]:
        while True:
            few, many = (self._rng.integers(1, 3), self._rng.integers(8 if recording.ratings else 4, 14))
            yield int(few if self._augment.chance(0.12) else many)

    def _example(self, phrase: Phrase) -> Frames:
        rng, recording = self._rng, phrase.recording
        alignment = self._alignments[recording.key]
        words = alignment.words[phrase.tokens]
        # Long silences teach little, so most of them are trimmed; cut edges sometimes gain one.
        margins = rng.exponential(22, 2).astype(int)
        start = max(phrase.frames.start, words[0, 0] - margins[0])
        end = min(phrase.frames.stop, words[-1, 1] + margins[1])
        before, after = rng.integers(0, 30, 2) * self._augment.chance(0.3)
        samples = np.pad(recording.excerpt(start, end), (before * HOP, after * HOP))
        targets = np.pad(alignment.targets[start:end], (before, after))
        slowest = 0.75 if recording.native else 0.9
        centres = np.arange(HOP / 2, len(samples), HOP * rng.uniform(slowest, 1.15)).astype(np.int32)
        states = targets[centres // HOP]
        teaches = (states != IGNORED) & (recording.native | (states == PAUSE))
        features = self._features(self._augment.mel_power(samples, centres, recording.native))
        return Frames(features, states, np.where(teaches, phone_of(states), IGNORED))

    def _no_speech(self) -> Frames:
        centres = np.arange(self._rng.integers(60, 250), dtype=np.int32) * HOP
        power = self._augment.mel_power(self._augment.no_speech(len(centres) * HOP), centres, False)
        return Frames(self._features(power), np.zeros_like(centres), np.zeros_like(centres))

    def _features(self, power: Floats) -> Floats:
        # The follower only knows the level so far, so the network must not depend on it.
        level = speech_level(power.sum(axis=1)) * from_decibels(self._rng.normal(0, 4)) ** 2
        features = log_mel(power, level)
        if self._augment.chance(0.3):
            band = self._rng.integers(BANDS)
            masked = features[:, band : band + self._rng.integers(1, 10)]
            masked[:] = masked.mean()
        return features


def _stack(examples: list[Frames]) -> Frames:
    length = -(-len(examples[-1].states) // 16) * 16  # few distinct shapes keep the kernels cached
    features = np.zeros((len(examples), length, BANDS), np.float32)
    states, native = np.full((2, len(examples), length), IGNORED, np.int32)
    for row, example in enumerate(examples):
        size = len(example.states)
        features[row, :size], features[row, size:] = example.features, example.features[-1]
        states[row, :size], native[row, :size] = example.states, example.native_phones
    return Frames(features, states, native)
