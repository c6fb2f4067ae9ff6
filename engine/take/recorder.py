"""A take from a microphone, and its sound under gain control."""

import numpy as np

from engine.assessment import Assessment, SentenceResult
from engine.audio.files import MAX_MINUTES
from engine.audio.gain import GainControl
from engine.audio.units import Samples, to_samples
from engine.take.answer import AnswerTake
from engine.take.take import Progress, Take

_TAIL = 0.15  # seconds after a sentence that share its gain


class Recorder:
    """The take hears the raw samples, since it sets its own level and must notice clipping."""

    def __init__(self, take: Take | AnswerTake, gain: GainControl) -> None:
        self.gain = gain
        self._take = take
        # Memory is taken only as it is written, and finishing then has nothing to copy.
        self._sound = np.empty(to_samples(MAX_MINUTES * 60), np.float32)
        self._recorded = self._levelled = self._sentences = 0

    def feed(self, samples: Samples) -> Progress:
        samples = samples[: len(self._sound) - self._recorded]
        self._sound[self._recorded : self._recorded + len(samples)] = samples
        self._recorded += len(samples)
        progress = self._take.feed(samples)
        self._level_sentences(progress.sentences[self._sentences :])
        self._sentences = len(progress.sentences)
        return progress

    def finish(self) -> tuple[Assessment, Samples]:
        """The assessment, and the recording to show and play."""
        assessment = self._take.finish()
        self._level_sentences(assessment.sentences[:-1])
        last_was_read = any(sentence.end for sentence in assessment.sentences[-1:])
        self._level(self._recorded, last_was_read or assessment.status == "off_text")
        return assessment, self._sound[: self._recorded]

    def _level_sentences(self, sentences: tuple[SentenceResult, ...]) -> None:
        for sentence in sentences:
            if sentence.end and to_samples(sentence.end) > self._levelled:
                self._level(min(to_samples(sentence.end + _TAIL), self._recorded), has_speech=True)

    def _level(self, end: int, has_speech: bool) -> None:
        self._sound[self._levelled : end] = self.gain.level(self._sound[self._levelled : end], has_speech)
        self._levelled = end
