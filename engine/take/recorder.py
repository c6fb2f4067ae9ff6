"""A take from a microphone, and its sound under gain control."""

import numpy as np

from engine.assessment import Assessment, SentenceResult
from engine.audio.gain import GainControl
from engine.audio.units import Samples, to_samples
from engine.take.take import Progress, Take

_TAIL = 0.15  # seconds after a sentence that share its gain


class Recorder:
    """The take hears the raw samples, since it sets its own level and must notice clipping."""

    def __init__(self, take: Take, gain: GainControl) -> None:
        self.gain = gain
        self._take = take
        self._raw = [np.empty(0, np.float32)]
        self._levelled: list[Samples] = []
        self._levelled_length = 0
        self._sentences = 0

    def feed(self, samples: Samples) -> Progress:
        self._raw.append(samples)
        progress = self._take.feed(samples)
        self._level_sentences(progress.sentences[self._sentences :])
        self._sentences = len(progress.sentences)
        return progress

    def finish(self) -> tuple[Assessment, Samples]:
        """The assessment, and the recording to show and play."""
        assessment = self._take.finish()
        self._level_sentences(assessment.sentences[:-1])
        last_was_read = any(sentence.end for sentence in assessment.sentences[-1:])
        self._level(None, last_was_read or assessment.status == "off_text")
        return assessment, np.concatenate(self._levelled)

    def _level_sentences(self, sentences: tuple[SentenceResult, ...]) -> None:
        for sentence in sentences:
            if sentence.end and to_samples(sentence.end) > self._levelled_length:
                self._level(to_samples(sentence.end + _TAIL) - self._levelled_length, has_speech=True)

    def _level(self, length: int | None, has_speech: bool) -> None:
        raw = np.concatenate(self._raw)
        sentence = raw[:length]
        self._levelled.append(self.gain.level(sentence, has_speech))
        self._levelled_length += len(sentence)
        self._raw = [raw[len(sentence) :]]
