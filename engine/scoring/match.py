"""Evidence on whether the speech was an attempt at the text at all.

A forced alignment fits anything, so it is compared with the best that any phones could do.
"""

from typing import NamedTuple

import numpy as np

from engine.acoustic.model import Posteriors
from engine.decode.transcript import Transcript
from engine.text.phones import PAUSE, PhoneSet

_FOUND = np.log(0.25)


class Match(NamedTuple):
    """Sums, so that the segments of a take add up."""

    speech_frames: float = 0
    text_frames: float = 0  # of speech that the text's words took
    shortfall: float = 0  # of those words' phones against the best phone of each frame
    phones: float = 0
    phone_shortfall: float = 0
    found_phones: float = 0
    found_pairs: float = 0  # neighbours that were both found, which chance seldom gives
    words: float = 0
    skipped_words: float = 0  # between words that were read

    def ratios(self) -> list[float]:
        """The input of the trees that decide."""
        speech, phones = max(self.speech_frames, 1), max(self.phones, 1)
        return [
            speech,
            phones,
            self.text_frames / speech,
            self.shortfall / max(self.text_frames, 1),
            self.phone_shortfall / phones,
            self.found_phones / phones,
            self.found_pairs / phones,
            self.found_phones / speech,
            self.found_pairs / speech,
            (self.shortfall + 2 * (speech - self.text_frames)) / speech,
            self.skipped_words / max(self.words + self.skipped_words, 1),
        ]


def measure_match(transcript: Transcript, posteriors: Posteriors, inventory: PhoneSet) -> Match:
    speech = posteriors.phones[:, PAUSE] < np.log(0.5)
    words = transcript.words + transcript.repeated
    if not transcript.words:
        return Match(int(speech.sum()))
    phones = np.array([inventory.number(symbol) for word in words for symbol in word.pronunciation])
    spans = np.array([span for word in words for span in word.phones])
    lengths = spans[:, 1] - spans[:, 0]
    firsts = np.cumsum(lengths) - lengths
    frames = np.arange(lengths.sum()) + np.repeat(spans[:, 0] - firsts, lengths)
    expected = posteriors.phones[frames, np.repeat(phones, lengths)]
    shortfalls = np.add.reduceat(posteriors.phones[frames].max(axis=1) - expected, firsts)
    found = np.maximum.reduceat(expected, firsts) > _FOUND
    read = {word.token for word in transcript.words}
    return Match(
        int(speech.sum()),
        int(speech[frames].sum()),
        float(shortfalls.sum()),
        len(phones),
        float((shortfalls / lengths).sum()),
        int(found.sum()),
        int((found[1:] & found[:-1]).sum()),
        len(read),
        max(read) + 1 - len(read),
    )
