"""Which exercise a recording is a try at, and its grade."""

import hashlib
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from engine.assessment import Assessment
from engine.audio.units import RATE, Samples, to_samples
from engine.classroom.work import Recording
from engine.course.activity import Task, activity_of
from engine.course.attempt import Attempt, judge
from engine.course.lessons import LessonFile, plain_words
from engine.decode.grammar import Grammar
from engine.errors import ElocuteError
from engine.take.recognition import MAX_ANSWER_SECONDS
from engine.tutor import Tutor

_MOST_EXTRA_SPEECH = 0.3  # of a recording's speech, for it to be one exercise
_LEAST_READ = 0.5  # of an exercise's words, for it to count as tried
_MARGIN = 0.25  # seconds
_LONG_TEXT = 200  # characters; a learner may need more time for it than the recogniser allows
Place = tuple[int, int]  # an exercise and its step
Found = tuple[Place, slice, Assessment | None]  # with its samples, and their result if that is known


@dataclass(frozen=True)
class Graded:
    id: str
    recording: Recording
    part: slice  # of its samples
    exercise: int
    step: int
    attempt: Attempt  # without its samples, which `samples` reads again

    def samples(self) -> Samples:
        return self.recording.samples()[self.part]


class Matcher:
    def __init__(self, file: LessonFile, tutor: Tutor) -> None:
        self._tutor = tutor
        exercises = file.lesson.exercises
        self._steps = {
            (number, place): step
            for number, exercise in enumerate(exercises)
            for place, step in enumerate(activity_of(file, exercise, None).steps)
            if step.task not in (Task.PICK, Task.LISTEN)
        }
        names = [plain_words(exercise.name) for exercise in exercises]
        counts = Counter(names)
        # What is said decides among exercises of one name, and for those that were reworded.
        self._numbers = {name: number for number, name in enumerate(names) if name and counts[name] == 1}
        self._readings = [
            place for place, step in self._steps.items() if step.task in (Task.READ, Task.REPEAT)
        ]

    def grade(self, recording: Recording) -> list[Graded]:
        """Several, if one recording holds several exercises. Raises ElocuteError if it holds none."""
        samples = recording.samples()
        name = recording.take or hashlib.sha256(samples.tobytes()).hexdigest()
        place = (self._numbers.get(plain_words(recording.exercise), -1), recording.step)
        found: list[Found] = [(place, slice(None), None)] if place in self._steps else self._find(samples)
        graded = []
        for place, part, result in found:
            attempt = judge(self._tutor, self._steps[place], samples[part], result)
            identifier = f"{name[:12]}-{place[0] + 1}" if part.stop else name[:12]
            graded.append(
                Graded(identifier, recording, part, *place, replace(attempt, samples=samples[:0].copy()))
            )
        return graded

    def _find(self, samples: Samples) -> list[Found]:
        tutor, single = self._tutor, None
        if len(samples) <= MAX_ANSWER_SECONDS * RATE:
            single = tutor.recognize(samples, self._grammar)
            if single.status in ("no_speech", "bad_audio"):
                raise ElocuteError(single.message)
            if single.grade and _extra_speech(single) <= _MOST_EXTRA_SPEECH:
                return [(self._places[single.text or ""], slice(None), single)]
        if found := list(self._in_a_row(samples)):
            return found
        if single and single.grade:
            return [(self._places[single.text or ""], slice(None), single)]
        raise ElocuteError("It does not sound like any exercise of this lesson.")

    def _in_a_row(self, samples: Samples) -> Iterator[Found]:
        """As when a learner reads a whole page into their phone, or just one long passage."""
        long_ones = [[place] for place in self._readings if len(self._steps[place].line.text) > _LONG_TEXT]
        for places in filter(None, [*long_ones, self._readings]):
            texts = [self._steps[place].line.text for place in places]
            result = self._tutor.score(samples, "\n\n".join(texts))
            if not result.grade or (
                len(places) < len(self._readings) and _extra_speech(result) > _MOST_EXTRA_SPEECH
            ):
                continue
            starts = list(accumulate(len(self._tutor.language.read(text).written) + 2 for text in texts))
            owned = defaultdict(list)
            for word in result.words:
                if word.span and word.phones:
                    owned[bisect_right(starts, word.span[0])].append(word)
            for number, words in owned.items():
                read = [word for word in words if not word.miscue]
                if len(read) >= _LEAST_READ * len(words):
                    start, end = read[0].start or 0, read[-1].end or 0
                    before = max((w.end for w in result.words if w.end and w.end <= start), default=0)
                    after = min(
                        (w.start for w in result.words if w.start and w.start >= end), default=end + 1
                    )
                    edges = (max(start - _MARGIN, before), min(end + _MARGIN, after))
                    yield places[number], slice(*map(to_samples, edges)), None
            return

    @cached_property
    def _sayable(self) -> dict[str, Place]:
        """A text to read wins over the same text as a choice."""
        texts = {
            c: place
            for place, step in reversed(self._steps.items())
            if step.task is Task.ANSWER
            for c in step.choices
        }
        return texts | {
            step.line.text: place
            for place, step in reversed(self._steps.items())
            if step.task is not Task.ANSWER
        }

    @cached_property
    def _places(self) -> dict[str, Place]:
        return {self._tutor.language.read(text).written: place for text, place in self._sayable.items()}

    @cached_property
    def _grammar(self) -> Grammar:
        return self._tutor.choices(list(self._sayable))


def _extra_speech(result: Assessment) -> float:
    lengths = [((word.end or 0) - (word.start or 0), word.miscue == "inserted") for word in result.words]
    return sum(length for length, extra in lengths if extra) / sum(length for length, _ in lengths)
