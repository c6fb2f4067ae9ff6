"""The first stage: follows the reader through the text and cuts the take into segments."""

from dataclasses import dataclass

import numpy as np

from engine.acoustic.model import AcousticModel
from engine.acoustic.stream import EmissionStream
from engine.audio.units import Floats, Samples, to_frames
from engine.decode.reading import Place, reading_graph
from engine.decode.viterbi import Search, timed_arcs
from engine.text.phones import PAUSE, PhoneSet
from engine.text.script import Script

LONGEST_SEGMENT = to_frames(15)
REACH = 80  # tokens: more than anyone reads in one segment
_BEAM = 200
_CUT_EVERY = to_frames(0.2)
_SENTENCE_PAUSE = to_frames(0.5)
_KEPT_PAUSE = to_frames(0.25)
_PHONES_TO_MOVE_ON, _PHONES_TO_SKIP = 8, 20
_WAIT_AT_THE_END, _WAIT_IN_THE_MIDDLE, _WAIT_TO_BEGIN = to_frames(0.8), to_frames(6), to_frames(12)
_WAIT_AFTER_ONE_WORD = to_frames(1.5)  # which has no middle to pause in
_COMPLETE_WITHIN = 15  # of the best path's score; less than any omission costs

Heard = list[tuple[Place, int, int]]  # phones of the text, with first and end frames


@dataclass(frozen=True)
class Cut:
    """Where one segment ends and the next begins."""

    frame: int
    token: int


class Follower:
    def __init__(self, model: AcousticModel, script: Script, phones: PhoneSet) -> None:
        self.token: int | None = None  # the one being read
        self._tokens = script.tokens
        self._phones = phones
        self._stream = EmissionStream(model)
        self._frames = 0
        self._last_speech = 0
        self._complete = False
        self._begin(Cut(0, 0), [])

    @property
    def finished(self) -> bool:
        """Whether the reader has been silent for long enough to stop recording."""
        unfinished = _WAIT_IN_THE_MIDDLE if len(self._tokens) > 1 else _WAIT_AFTER_ONE_WORD
        patience = _WAIT_AT_THE_END if self._complete else unfinished if self._last_speech else _WAIT_TO_BEGIN
        return self._frames - self._last_speech >= patience

    def feed(self, samples: Samples) -> list[Cut]:
        if (emissions := self._stream.feed(samples)) is None:
            return []
        cuts = []
        # Cuts are considered at fixed times, so that they do not depend on how the audio arrives.
        for block in np.split(
            emissions, range(_CUT_EVERY - self._frames % _CUT_EVERY, len(emissions), _CUT_EVERY)
        ):
            self._frames += len(block)
            self._blocks.append(block)
            self._search.advance(block)
            heard, speech_end = self._look()
            if self._frames % _CUT_EVERY == 0 and (cut := self._cut(heard, speech_end)):
                cuts.append(Cut(self._start.frame + cut.frame, self._start.token + cut.token))
                self._begin(cuts[-1], [np.concatenate(self._blocks)[cut.frame :]])
        return cuts

    def _begin(self, start: Cut, blocks: list[Floats]) -> None:
        self._start, self._blocks = start, blocks
        self._search = Search(
            reading_graph(self._tokens[start.token : start.token + REACH], self._phones), _BEAM
        )
        for block in blocks:
            self._search.advance(block)

    def _look(self) -> tuple[Heard, int]:
        """Notes where the reader is. Returns the segment's phones so far, and where its speech ends."""
        search, start = self._search, self._start
        path = search.best_so_far()
        arcs = timed_arcs(search.graph, path)
        heard = [(place, a, b) for phone, place, a, b in arcs if place and phone != self._phones.any_vowel]
        speech_end = max((end for phone, _, _, end in arcs if phone != PAUSE), default=0)
        self._last_speech = (
            max(self._last_speech, start.frame + speech_end) if speech_end else self._last_speech
        )
        self.token = start.token + heard[-1][0].token if heard else self.token
        self._complete = (
            start.token + REACH >= len(self._tokens)
            and search.score_at(search.graph.final) > path.score - _COMPLETE_WITHIN
        )
        return heard, speech_end

    def _cut(self, heard: Heard, speech_end: int) -> Cut | None:
        """Counted from the start of the segment."""
        cut = self._sentence_cut(heard, speech_end)
        return self._pause_cut(heard) if cut is None and self._search.frames >= LONGEST_SEGMENT else cut

    def _sentence_cut(self, heard: Heard, speech_end: int) -> Cut | None:
        tokens = self._tokens[self._start.token : self._start.token + REACH]
        following = next((i for i, token in enumerate(tokens) if token.sentence > tokens[0].sentence), None)
        if following is None or not heard:
            return None
        inside = max((i + 1 for i, (place, _, _) in enumerate(heard) if place.token < following), default=0)
        end, whole = 0, False
        if inside:
            place, _, end = heard[inside - 1]
            whole = place.token == following - 1 and place.ends_token
        if len(heard) - inside >= (_PHONES_TO_MOVE_ON if whole else _PHONES_TO_SKIP):
            return Cut(min((end + heard[inside][1]) // 2, end + _KEPT_PAUSE), following)
        if whole and inside == len(heard) and self._search.frames - speech_end >= _SENTENCE_PAUSE:
            return Cut(speech_end + _KEPT_PAUSE, following)
        return None

    def _pause_cut(self, heard: Heard) -> Cut:
        """In the longest gap between tokens, late enough to leave room for the next segment."""
        now = self._search.frames
        ends = [(0, 0, True), *((place.token + 1, end, place.ends_token) for place, _, end in heard)]
        starts = [*(start for _, start, _ in heard), now - 2 * _KEPT_PAUSE]
        gaps = [
            (start - end, start - min(_KEPT_PAUSE, (start - end) // 2), token)
            for (token, end, between), start in zip(ends, starts, strict=True)
            if between and end <= start and start > LONGEST_SEGMENT // 3
        ]
        _, frame, token = max(gaps, default=(0, now, ends[-1][0]))
        return Cut(frame, token)
