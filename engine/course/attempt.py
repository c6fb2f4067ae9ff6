"""One try at a step: whether it was the right answer and, apart from that, how it was pronounced."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from engine.assessment import Assessment, Mark
from engine.audio.units import Samples
from engine.course.activity import Activity, Step, Task
from engine.text.phones import bare

if TYPE_CHECKING:
    from engine.take.answer import AnswerTake
    from engine.take.take import Take
    from engine.tutor import Tutor


@dataclass(frozen=True)
class Attempt:
    result: Assessment
    samples: Samples
    text: str  # what was graded, with its pins; empty if no answer was recognised
    answer: str | None = None  # the choice that was heard
    right: bool | None = None  # None where there is nothing to get right, or no answer

    def passes(self, activity: Activity, strictness: int) -> bool:
        """A wrong answer never does, nor a mistake in one of the sounds that the lesson is about."""
        graded = (self.result.grade or 0) >= activity.pass_grade
        return graded and self.right is not False and not activity.missed_focus(self.result, strictness)


def start_take(tutor: "Tutor", step: Step) -> "Take | AnswerTake":
    if step.task is Task.ANSWER:
        return tutor.start_answer(tutor.choices(step.choices))
    return tutor.start(step.line.text)


def judge(tutor: "Tutor", step: Step, samples: Samples, result: Assessment | None = None) -> Attempt:
    """`result` is that of a take from `start_take`, if there was one."""
    if step.task is Task.ANSWER:
        result = result or tutor.recognize(samples, tutor.choices(step.choices))
        answer = _choice(tutor, step, result)
        return Attempt(result, samples, answer or "", answer, answer in step.right if answer else None)
    attempt = Attempt(result or tutor.score(samples, step.line.text), samples, step.line.text)
    return _told_apart(tutor, step, attempt) if step.task is Task.CONTRAST else attempt


def _choice(tutor: "Tutor", step: Step, recognised: Assessment) -> str | None:
    if recognised.status != "recognized":
        return None
    return next(choice for choice in step.choices if tutor.language.read(choice).written == recognised.text)


def _told_apart(tutor: "Tutor", step: Step, attempt: Attempt) -> Attempt:
    """The recogniser alone mishears one native's vowel in ten, so the sound's own score must agree.

    If only the recogniser objects, the word lay between the two: it is not named, and does not pass.
    """
    other = next(choice for choice in step.choices if choice != step.line.text)
    result = attempt.result
    heard_other = _choice(tutor, step, tutor.recognize(attempt.samples, tutor.choices(step.choices))) == other
    if not result.grade:
        return replace(attempt, answer=other, right=False) if heard_other else attempt
    rivals = (word.pronunciations[0] for word in tutor.language.read(other).words)
    read = (word for word in result.words if word.phones)
    for word, rival in zip(read, rivals, strict=False):
        for phone, instead in zip_longest(word.phones, rival):
            if phone and bare(phone.phone) != bare(instead or ""):
                flagged = phone.mark(result.strictness) is Mark.MISPRONOUNCED
                if (heard_other and phone.flagged_from) or (flagged and phone.heard == bare(instead or "")):
                    return replace(attempt, answer=other, right=False)
                break
    return replace(attempt, answer=None if heard_other else step.line.text, right=not heard_other)
