"""Phrases of the corpus, as the shipped acoustic model hears them."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from engine.acoustic.model import AcousticModel
from engine.audio.logmel import frame_centres, mel_power
from engine.audio.units import HOP, Floats
from engine.take.listener import Sound, hear
from engine.training.alignment import Alignment
from engine.training.augment import Augmenter
from engine.training.corpus import Corpus, Recording
from engine.training.frames import Phrase, cut_phrases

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
        with threadpool_limits(1), ThreadPoolExecutor(2) as pool:
            return [
                one for some in tqdm(pool.map(work, recordings, rngs), title, len(recordings)) for one in some
            ]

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
            return hear(self._model, mel_power(samples))
        centres = frame_centres(len(samples) // HOP)
        return hear(self._model, self._augmenter.with_rng(rng).mel_power(samples, centres, recording.native))

    def hear_again(self, sound: Sound, features: Floats) -> Sound:
        return Sound(sound.loudness, features, self._model.listen(features))
