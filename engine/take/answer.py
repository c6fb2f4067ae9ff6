"""A spoken answer, from its first sample until the speaker falls silent."""

from collections.abc import Callable

import numpy as np

from engine.acoustic.model import AcousticModel
from engine.acoustic.stream import EmissionStream
from engine.assessment import Assessment
from engine.audio.units import Samples, to_frames, to_samples
from engine.take.recognition import MAX_ANSWER_SECONDS
from engine.take.take import Progress
from engine.text.phones import PAUSE

_LEAST_SPEECH = to_frames(0.1)
_WAIT_AFTER_SPEECH, _WAIT_TO_BEGIN = to_frames(1.5), to_frames(12)
_LONGEST = to_samples(MAX_ANSWER_SECONDS)


class AnswerTake:
    def __init__(self, follower: AcousticModel, recognize: Callable[[Samples], Assessment]) -> None:
        self._recognize = recognize
        self._stream = EmissionStream(follower)
        self._pieces: list[Samples] = [np.empty(0, np.float32)]
        self._received = self._silent = self._speaking = 0
        self._spoke = False

    def feed(self, samples: Samples) -> Progress:
        self._pieces.append(samples)
        self._received += len(samples)
        if (emissions := self._stream.feed(samples)) is not None:
            for is_speech in (emissions.argmax(axis=1) != PAUSE).tolist():
                self._speaking = self._speaking + 1 if is_speech else 0
                self._spoke |= self._speaking >= _LEAST_SPEECH
                self._silent = 0 if self._speaking >= _LEAST_SPEECH else self._silent + 1
        patience = _WAIT_AFTER_SPEECH if self._spoke else _WAIT_TO_BEGIN
        return Progress(None, (), self._silent >= patience or self._received >= _LONGEST)

    def finish(self) -> Assessment:
        return self._recognize(np.concatenate(self._pieces)[:_LONGEST])
