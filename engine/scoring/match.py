"""Whether the speech was an attempt at the text at all.

A forced alignment fits anything, so it is compared with the best that any phones could do.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.acoustic.model import Posteriors
from engine.audio.units import Floats, to_frames
from engine.decode.graph import STATES
from engine.decode.transcript import Transcript
from engine.scoring.grade import ScoredPhones
from engine.scoring.learned import Output, logistic
from engine.text.phones import PAUSE, PhoneSet

_FOUND = np.log(0.25)
_LONG_SPEECH, _MANY_PHONES = to_frames(8), 50  # beyond these, a passage counts as a long sentence


class Match(NamedTuple):
    """Sums, so that the segments of a take add up."""

    tokens: float = 0
    speech_frames: float = 0
    drowned_frames: float = 0  # of speech
    text_frames: float = 0  # of speech that the text's words took
    shortfall: float = 0  # of those words' phones against the best phone of each frame
    words: float = 0
    skipped_words: float = 0  # between words that were read
    phones: float = 0
    phone_shortfall: float = 0
    found_phones: float = 0
    found_pairs: float = 0  # neighbours that were both found, which chance seldom gives
    squeezed_phones: float = 0
    posterior: float = 0
    phone_score: float = 0
    wrongness: float = 0
    total: float = 0
    fluency: float = 0

    def evidence(self) -> Floats:
        speech, phones = max(self.speech_frames, 1), max(self.phones, 1)
        ratios = np.array([
            *(total / phones for total in self[self._fields.index("phone_shortfall") :]),
            *np.array([self.text_frames, self.shortfall, self.found_phones, self.found_pairs]) / speech,
            self.shortfall / max(self.text_frames, 1),
            self.words / max(self.tokens, 1),
            self.skipped_words / max(self.words + self.skipped_words, 1),
            np.log(min(speech, _LONG_SPEECH)),
            np.log(min(phones, _MANY_PHONES)),
        ])  # fmt: skip
        # The same ratios mean less in a single word than in a sentence.
        return np.concatenate([ratios, ratios / np.sqrt(min(phones, _MANY_PHONES))], dtype=np.float32)


@dataclass(frozen=True)
class Gate:
    """A logistic regression on the evidence."""

    weights: Floats  # the bias comes last

    def margin(self, match: Match) -> float:
        """Log odds, counted from where a take is refused."""
        return float(match.evidence() @ self.weights[:-1] + self.weights[-1]) if match.words else -np.inf


def measure_match(
    transcript: Transcript,
    tokens: int,
    scored: ScoredPhones | None,
    posteriors: Posteriors,
    inventory: PhoneSet,
) -> Match:
    """`scored` is None if no word was read."""
    speech = posteriors.phones[:, PAUSE] < np.log(0.5)
    drowned = float(logistic(posteriors.drowned[speech]).sum())
    if scored is None:
        return Match(tokens, int(speech.sum()), drowned)
    phones = transcript.numbers(inventory)
    starts, ends = transcript.spans.T
    lengths = ends - starts
    firsts = np.cumsum(lengths) - lengths
    frames = np.arange(lengths.sum()) + np.repeat(starts - firsts, lengths)
    expected = posteriors.phones[frames, np.repeat(phones, lengths)]
    shortfalls = np.add.reduceat(posteriors.phones[frames].max(axis=1) - expected, firsts)
    found = np.maximum.reduceat(expected, firsts) > _FOUND
    read = {word.token for word in transcript.words}
    # Repeated words and added vowels are attempts at the text too.
    extras = [(word.start, word.end) for word in transcript.repeated]
    extras += [span for word in transcript.words for _, span in word.added]
    learned = scored.outputs.sum(axis=0).tolist()
    return Match(
        tokens=tokens,
        speech_frames=int(speech.sum()),
        drowned_frames=drowned,
        text_frames=int(speech[frames].sum() + sum(speech[start:end].sum() for start, end in extras)),
        shortfall=float(shortfalls.sum()),
        words=len(read),
        skipped_words=max(read) + 1 - len(read),
        phones=len(phones),
        phone_shortfall=float((shortfalls / lengths).sum()),
        found_phones=int(found.sum()),
        found_pairs=int((found[1:] & found[:-1]).sum()),
        squeezed_phones=int((lengths == STATES).sum()),
        posterior=float(scored.posterior.sum()),
        phone_score=learned[Output.PHONE],
        wrongness=learned[Output.WRONG],
        total=learned[Output.TOTAL],
        fluency=learned[Output.FLUENCY],
    )
