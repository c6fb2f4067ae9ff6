"""Phrases of the corpus, as the shipped acoustic model hears them."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from engine.acoustic.model import AcousticModel
from engine.acoustic.sound import Sound, hear
from engine.audio.logmel import frame_centres
from engine.audio.units import HOP, Ints
from engine.training.alignment import Alignment
from engine.training.augment import Augmenter
from engine.training.corpus import Corpus, Recording
from engine.training.frames import Phrase, cut_phrases
from engine.training.threads import on_two_threads

Result = TypeVar("Result")


class Hearing:
    def __init__(
        self, corpus: Corpus, alignments: dict[str, Alignment], model: AcousticModel, seed: int
    ) -> None:
        self.recordings = [recording for recording in corpus.recordings if recording.key in alignments]
        self._alignments = alignments
        self._model = model
        self._seed = seed
        self._augmenter = Augmenter(corpus, np.random.default_rng(seed))

    def each(
        self,
        title: str,
        recordings: Sequence[Recording],
        work: Callable[[Recording, np.random.Generator], list[Result]],
    ) -> list[Result]:
        """Runs `work` on two threads. Each recording has its own seed, so their order is immaterial."""
        rngs = np.random.default_rng(self._seed).spawn(len(recordings))
        results = on_two_threads(title, lambda pair: work(*pair), list(zip(recordings, rngs, strict=True)))
        return [one for some in results for one in some]

    def whole(self, recording: Recording) -> Phrase:
        return Phrase(recording, slice(0, len(recording.tokens)), slice(0, len(recording.pcm) // HOP))

    def phrases(self, recording: Recording, rng: np.random.Generator) -> list[Phrase]:
        def sizes() -> Iterator[int]:
            while True:
                yield int(rng.integers(4, 14))

        return list(cut_phrases(recording, self._alignments[recording.key], sizes()))

    def single_word(self, recording: Recording, rng: np.random.Generator) -> Phrase:
        """Long words more often, as those are the ones that sound whole when cut out."""
        words = self._alignments[recording.key].words
        weights = np.minimum(words[:, 1] - words[:, 0], 50) ** 3.0
        token = int(rng.choice(len(words), p=weights / weights.sum()))
        return Phrase(recording, slice(token, token + 1), slice(*words[token].tolist()))

    def hear(self, phrase: Phrase, rng: np.random.Generator, augment: bool) -> Sound:
        recording = phrase.recording
        samples = recording.excerpt(phrase.frames.start, phrase.frames.stop)
        if len(samples) // HOP < len(recording.pcm) // HOP:
            samples = np.pad(samples, HOP * rng.integers(5, 30, 2))
        if not augment:
            return hear(self._model, samples)
        augmenter = self._augmenter.with_rng(rng)
        samples = augmenter.room(samples)
        power = augmenter.microphone(samples, frame_centres(len(samples) // HOP), recording.native)
        return hear(self._model, samples, power)

    def hear_again(self, sound: Sound, order: Ints) -> Sound:
        """With its frames in another order."""
        features, loudness = sound.features[order], sound.loudness[order]
        return Sound(loudness, features, sound.pitch[order], self._model.listen(features, loudness))
