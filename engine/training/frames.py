"""Batches of augmented frames and their targets, for the acoustic network."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.acoustic.whisper import COARSE_STEP, Whisper
from engine.audio.logmel import BANDS, log_mel, speech_level
from engine.audio.units import HOP, Floats, Ints, from_decibels
from engine.decode.graph import STATES, phone_of
from engine.text.phones import PAUSE, PhoneSet
from engine.training.alignment import IGNORED, Alignment
from engine.training.augment import Augmenter
from engine.training.corpus import Corpus, Recording
from engine.training.splicing import spliced_order, stand_ins

_BATCH_FRAMES = 7000
_POOL = 800  # examples sorted together, so that a batch needs little padding
_SPLICED_SHARE, _DROWNED_SHARE = 0.35, 0.04
_FLUENT_WORDS = 5
_GRAFTED_SHARE, _DONORS = 0.35, 3

Lesson = NDArray[np.uint8]  # a teacher's two heads side by side, as minus log posteriors in LESSON_UNIT
LESSON_UNIT = 1 / 16
_NOTHING_TAUGHT = 255


@dataclass(frozen=True)
class Frames:
    """One example, or a batch of them."""

    features: Floats
    states: Ints
    native_phones: Ints
    drowned: Ints
    taught: Lesson  # no columns without a teacher
    layers: tuple[NDArray[np.float16], ...] = ()  # Whisper's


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
    """One pass, in which each recording has its share."""

    def __init__(
        self,
        corpus: Corpus,
        alignments: dict[str, Alignment],
        phones: PhoneSet,
        rng: np.random.Generator,
        lessons: Mapping[str, Lesson] | None = None,
        whisper: Whisper | None = None,
    ) -> None:
        self._rng, self._phones, self._whisper = rng, phones, whisper
        self._alignments, self._lessons = alignments, lessons
        self._taught_columns = next(iter(lessons.values())).shape[1] if lessons else 0
        self._foreign = stand_ins(phones)
        self._augment = Augmenter(corpus, rng)
        self._phrases = [
            phrase
            for r in corpus.recordings
            if not r.withheld and r.key in alignments
            for phrase in cut_phrases(r, alignments[r.key], self._sizes(r))
            for _ in range(int(r.share + rng.random()))
        ]

    def __iter__(self) -> Iterator[tuple[float, Frames]]:
        """Each batch, with the share of the pass that is done."""
        pools = np.array_split(self._rng.permutation(len(self._phrases)), 1 + len(self._phrases) // _POOL)
        for done, pool in enumerate(pools):
            examples = [self._example(self._phrases[i]) for i in pool]
            if self._foreign:
                examples = [self._grafted(example, examples) for example in examples]
            examples += [self._no_speech() for _ in range(len(pool) // 80)]
            examples.sort(key=lambda example: len(example.states))
            ends = np.cumsum([len(example.states) for example in examples])
            groups = (ends - 1) * max(1, ends[-1] // _BATCH_FRAMES) // ends[-1]
            order = self._rng.permutation(np.unique(groups))
            for number, group in enumerate(order):
                batch = _stack([examples[i] for i in np.flatnonzero(groups == group)], self._whisper)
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
        # A language with little speech has mostly lone, careful words, and must learn quick ones from those.
        fastest = 1.5 if self._foreign and len(recording.tokens) < _FLUENT_WORDS else 1.15
        centres = np.arange(HOP / 2, len(samples), HOP * rng.uniform(slowest, fastest)).astype(np.int32)
        drowned = self._augment.chance(_DROWNED_SHARE)
        power = self._augment.microphone(self._augment.room(samples, drowned), centres, recording.native)
        frames = centres // HOP
        if self._augment.chance(_SPLICED_SHARE):
            order = spliced_order(phone_of(targets[frames].clip(PAUSE)), self._phones, rng, len(frames))
            power, frames = power[order], frames[order]
        states, taught = targets[frames], self._untaught(len(targets))
        speech = np.where(states == PAUSE, IGNORED, drowned).astype(np.int32)
        if drowned:
            states[:] = IGNORED
        elif self._lessons:
            taught[before : before + end - start] = self._lessons[recording.key][start:end]
        teaches = (states != IGNORED) & (recording.native | (states == PAUSE))
        native = np.where(teaches, phone_of(states), IGNORED)
        # To align a learner, an English sound must pass for the one that it was said in place of.
        for foreign, meant in self._foreign.items():
            states[native == foreign] += STATES * (rng.choice(meant) - foreign)
        return Frames(self._features(power), states, native, speech, taught[frames])

    def _grafted(self, example: Frames, others: list[Frames]) -> Frames:
        """With phones from other recordings, or a foreign phone would be told by the language around it."""
        if not self._augment.chance(_GRAFTED_SHARE):
            return example
        parts = [example, *(others[i] for i in self._rng.integers(len(others), size=_DONORS))]
        columns = [
            np.concatenate(column)
            for column in zip(*([*vars(part).values()][:-1] for part in parts), strict=True)
        ]
        order = spliced_order(np.maximum(columns[2], PAUSE), self._phones, self._rng, len(example.states))
        features, states, native, drowned, taught = (column[order] for column in columns)
        return Frames(features, states, native, drowned, taught)

    def _no_speech(self) -> Frames:
        centres = np.arange(self._rng.integers(60, 250), dtype=np.int32) * HOP
        samples = self._augment.room(self._augment.no_speech(len(centres) * HOP))
        power = self._augment.microphone(samples, centres, False)
        pauses = np.full_like(centres, PAUSE)
        return Frames(
            self._features(power),
            pauses,
            pauses,
            np.full_like(centres, IGNORED),
            self._untaught(len(centres)),
        )

    def _untaught(self, frames: int) -> Lesson:
        return np.full((frames, self._taught_columns), _NOTHING_TAUGHT, np.uint8)

    def _features(self, power: Floats) -> Floats:
        # The follower only knows the level so far, so the network must not depend on it.
        level = speech_level(power.sum(axis=1)) * from_decibels(self._rng.normal(0, 4)) ** 2
        features = log_mel(power, level)
        if self._augment.chance(0.3):
            band = self._rng.integers(BANDS)
            masked = features[:, band : band + self._rng.integers(1, 10)]
            masked[:] = masked.mean()
        return features


def _stack(examples: list[Frames], whisper: Whisper | None) -> Frames:
    length = -(-len(examples[-1].states) // 16) * 16  # few distinct shapes keep the kernels cached
    features = np.zeros((len(examples), length, BANDS), np.float32)
    targets = np.full((3, len(examples), length), IGNORED, np.int32)
    taught = np.full((len(examples), length, examples[0].taught.shape[1]), _NOTHING_TAUGHT, np.uint8)
    layers = []
    for row, example in enumerate(examples):
        size = len(example.states)
        features[row, :size], features[row, size:] = example.features, example.features[-1]
        targets[:, row, :size] = example.states, example.native_phones, example.drowned
        taught[row, :size] = example.taught
        if whisper:
            heard = features[row, : size + -size % COARSE_STEP]
            layers.append(
                [
                    np.pad(layer, ((0, len(layer) * length // len(heard) - len(layer)), (0, 0)), "edge")
                    for layer in whisper.layers(heard)
                ]
            )
    stacked = tuple(np.stack(column, dtype=np.float16) for column in zip(*layers, strict=True))
    return Frames(features, targets[0], targets[1], targets[2], taught, stacked)
