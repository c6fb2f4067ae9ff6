"""The corpus's phones, measured without a network, for the classifiers that must know no words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.audio.logmel import frame_centres, log_mel, mel_power
from engine.audio.pitch import pitch_fits
from engine.audio.units import HOP, Ints
from engine.decode.transcript import Transcript
from engine.scoring.acoustics import Acoustics
from engine.text.phones import PhoneSet
from engine.training.alignment import Alignment
from engine.training.augment import Augmenter
from engine.training.corpus import Corpus, Recording
from engine.training.threads import on_two_threads

_MOST_OF_A_SPEAKER = 20  # recordings


@dataclass(frozen=True)
class Measured:
    native: bool
    withheld: bool
    stress_marks: list[float] | None  # the experts' lowest for each word
    transcript: Transcript
    phones: Ints
    trusted: NDArray[np.bool_]
    acoustics: Acoustics


def measure_corpus(
    corpus: Corpus,
    alignments: dict[str, Alignment],
    phones: PhoneSet,
    seed: int,
    most: int = _MOST_OF_A_SPEAKER,
) -> list[Measured]:
    """Natives, half of them on other microphones, and rated learners."""
    augmenter = Augmenter(corpus, np.random.default_rng(seed))

    def measure(numbered: tuple[int, Recording]) -> Measured:
        number, recording = numbered
        samples, alignment = recording.samples, alignments[recording.key]
        if recording.native and number % 2:
            own = augmenter.with_rng(np.random.default_rng([seed, number]))
            samples = own.room(samples)
            power = own.microphone(samples, frame_centres(len(samples) // HOP), native=True)
        else:
            power = mel_power(samples)
        transcript, ratings = alignment.transcript, recording.ratings
        return Measured(
            recording.native,
            recording.withheld,
            [min(word["stress"]) for word in ratings["words"]] if ratings else None,
            transcript,
            transcript.numbers(phones),
            alignment.trusted[transcript.spans[:, 0]],
            Acoustics.measure(log_mel(power), pitch_fits(samples), transcript.spans),
        )

    by_speaker: dict[str, list[Recording]] = {}
    for recording in corpus.recordings:
        if (recording.native or recording.ratings) and recording.key in alignments:
            by_speaker.setdefault(recording.speaker, []).append(recording)
    chosen = [recording for some in by_speaker.values() for recording in some[:most]]
    return on_two_threads("measure phones", measure, list(enumerate(chosen)))
