"""One reading of one text, from the first sample to its assessment."""

from dataclasses import dataclass, replace

import numpy as np

from engine.acoustic.sound import Sound
from engine.assessment import Assessment, SentenceResult
from engine.audio.files import MAX_MINUTES
from engine.audio.units import HOP, Samples, to_samples
from engine.scoring.match import Gate
from engine.take.follower import LONGEST_SEGMENT, Cut, Follower
from engine.take.grader import Segment, grade_segment
from engine.take.model import Model
from engine.take.summary import GradedSentence, grade_sentences, summarise
from engine.take.verdict import refusal, total_match
from engine.text.script import Script, Span

_FEED = to_samples(5)  # at a time, which bounds the network's memory
_STOP_AFTER = to_samples(MAX_MINUTES * 60 - 1)


@dataclass(frozen=True)
class Progress:
    reading: Span | None  # the word being read, in the written text
    sentences: tuple[SentenceResult, ...]  # those graded so far
    finished: bool  # recording can stop


class Take:
    """The result does not depend on how the audio is cut into pieces."""

    def __init__(self, model: Model, script: Script, blank: Assessment, gate: Gate) -> None:
        self.script = script
        self._model = model
        self._blank = blank
        self._gate = gate
        self._follower: Follower | None = None
        self._received = 0
        self._start = Cut(0, 0)
        self._samples = np.empty(0, np.float32)  # since self._start
        self._segments: list[Segment] = []
        self._first_open = 0  # the first segment of the sentence under way
        self._sentences: list[GradedSentence] = []
        self._shown: tuple[SentenceResult, ...] = ()

    @property
    def margin(self) -> float:
        """How surely a finished take was an attempt at its text; below 0 it was not."""
        return self._gate.margin(total_match(self._segments))

    def feed(self, samples: Samples) -> Progress:
        """Takes the next mono samples, at 16 kHz."""
        tokens = self.script.tokens
        follower = self._follower = self._follower or Follower(
            self._model.follower, self.script, self._model.phones
        )
        self._received += len(samples)
        for start in range(0, len(samples), _FEED):
            piece = samples[start : start + _FEED]
            self._samples = np.concatenate([self._samples, piece])
            for cut in follower.feed(piece):
                self._close((cut.frame - self._start.frame) * HOP, cut)
        reading = None if follower.token is None else tokens[follower.token].span
        return Progress(reading, self._shown, follower.finished or self._received >= _STOP_AFTER)

    def finish(self, samples: Samples | None = None, sound: Sound | None = None) -> Assessment:
        """Takes the last samples, if any, and ends the take. `sound` is all of it, already heard."""
        if samples is not None:
            if self._follower or len(self.script.sentences) > 1 or len(samples) >= LONGEST_SEGMENT * HOP:
                self.feed(samples)
            else:  # the follower would cut nothing, so it need not listen
                self._samples = samples
        self._close(len(self._samples), Cut(0, len(self.script.tokens)), None if self._segments else sound)
        if refused := refusal(self._segments, self._gate):
            return replace(self._blank, status=refused[0], message=refused[1])
        return summarise(self._blank, self._sentences, [word for s in self._segments for word in s.words])

    def _close(self, length: int, cut: Cut, sound: Sound | None = None) -> None:
        model, tokens = self._model, self.script.tokens
        self._segments.append(
            grade_segment(
                model, self._samples[:length], tokens[self._start.token : cut.token], self._start.frame, sound
            )
        )
        self._samples, self._start = self._samples[length:], cut
        done = tokens[cut.token].sentence if cut.token < len(tokens) else len(self.script.sentences)
        if numbers := range(len(self._sentences), done):
            segments = self._segments[self._first_open :]
            graded = grade_sentences(model, self.script, numbers, segments)
            self._sentences += graded
            self._first_open = len(self._segments) - 1
            if not refusal(segments, self._gate):
                self._shown += tuple(sentence.result for sentence in graded)
