"""Which syllable of a word stood out, by its length, energy and pitch."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.audio.units import Floats, to_frames
from engine.decode.graph import STATES
from engine.decode.transcript import SpokenWord, Transcript
from engine.scoring.acoustics import Acoustics
from engine.scoring.arrays import Arrays
from engine.text.phones import PhoneSet, is_stressed

MISPLACED_STRESS = -1.0  # the scorer's log odds; under 2% of learners' rightly stressed words are above it
_PAUSE = to_frames(0.1)
_SECONDARY_HANDICAP = 1.5  # log odds; natives often stress such a syllable nearly as much


class Syllables(NamedTuple):
    """A word's vowels, as positions among its phones."""

    expected: int
    accepted: list[int]  # those that some form of the word stresses
    others: list[int]


class StressEvidence(NamedTuple):
    expected: int
    rival: int
    margin: float  # log odds that an accepted syllable was stressed, and not the rival
    measurable: bool  # both vowels had time of their own


@dataclass(frozen=True)
class Prominence(Arrays):
    weights: Floats  # of the cues, then of the circumstances, whose share in the cues they take back

    def weigh(
        self, transcript: Transcript, acoustics: Acoustics, phones: PhoneSet
    ) -> list[StressEvidence | None]:
        """None for a word whose stress cannot be wrong."""
        scores, first = (prominence_inputs(transcript, acoustics, phones) @ self.weights).tolist(), 0
        evidence = []
        for word in transcript.words:
            evidence.append(_evidence(word, scores[first : first + len(word.phones)], phones))
            first += len(word.phones)
        return evidence


def _evidence(word: SpokenWord, scores: list[float], phones: PhoneSet) -> StressEvidence | None:
    if not (found := syllables(word, phones)):
        return None
    rivals = {i: scores[i] - _SECONDARY_HANDICAP * word.pronunciation[i].endswith("2") for i in found.others}
    rival = max(rivals, key=rivals.__getitem__)
    measurable = all(word.phones[i][1] - word.phones[i][0] > STATES for i in (found.expected, rival))
    margin = max(scores[i] for i in found.accepted) - rivals[rival]
    return StressEvidence(found.expected, rival, margin, measurable)


def syllables(word: SpokenWord, phones: PhoneSet) -> Syllables | None:
    said = word.pronunciation
    vowels = [i for i, symbol in enumerate(said) if phones.is_vowel(symbol)]
    expected = next((i for i in vowels if is_stressed(said[i])), None)
    if len(vowels) < 2 or expected is None or word.word.guessed:
        return None
    patterns = [[is_stressed(s) for s in form if phones.is_vowel(s)] for form in word.word.pronunciations]
    accepted = [i for n, i in enumerate(vowels) if any(len(p) == len(vowels) and p[n] for p in patterns)]
    others = [i for i in vowels if i not in accepted]
    return Syllables(expected, accepted, others) if others else None


def prominence_inputs(transcript: Transcript, acoustics: Acoustics, phones: PhoneSet) -> Floats:
    return np.hstack([stress_cues(transcript, acoustics), _circumstances(transcript, phones)])


def stress_cues(transcript: Transcript, acoustics: Acoustics) -> Floats:
    """A row for each phone."""
    spans, voicing = transcript.spans, acoustics.voicing
    pitch = (acoustics.pitch * (voicing - 0.2).clip(0, 0.2)).clip(-1.5, 1.5)
    lengths, glides = np.log(spans[:, 1] - spans[:, 0]), np.abs(pitch[:, 2] - pitch[:, 0])
    return np.column_stack([lengths, acoustics.loudness, pitch, glides, voicing.mean(axis=1)]).astype(
        np.float32
    )


def _circumstances(transcript: Transcript, phones: PhoneSet) -> Floats:
    """What changes the cues without any stress: the vowel itself, and its place in word and phrase."""
    places = []
    for word, after in zip(transcript.words, [*transcript.words[1:], None], strict=True):
        vowels = [phones.is_vowel(symbol) for symbol in word.pronunciation]
        paused = after is None or after.start - word.end >= _PAUSE
        for position in range(len(vowels)):
            last, final = not any(vowels[position + 1 :]), position + 1 == len(vowels)
            places.append((last, final, last and paused, final and paused, position == 0))
    return np.hstack([np.eye(len(phones), dtype=np.float32)[transcript.numbers(phones)], places])
