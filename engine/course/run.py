"""One learner's way through an activity."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

import msgspec

from engine.coaching.drills import Drill
from engine.coaching.mistakes import Flag, without_flags
from engine.coaching.placement import Suggestion
from engine.course.activity import Activity, Line, Step, Task
from engine.course.attempt import Attempt
from engine.history.records import SavedTake


class Purpose(Enum):
    EXERCISE = auto()
    OWN_TEXT = auto()
    SAMPLE = auto()
    FIRST_SENTENCE = auto()
    PLACEMENT = auto()
    DRILL = auto()
    REVIEW = auto()
    OLD_TAKE = auto()


@dataclass
class Run:
    purpose: Purpose
    activity: Activity
    number: int = 0  # of the step
    attempts: dict[int, Attempt] = field(default_factory=dict)  # the latest at each step
    take: SavedTake | None = None  # the latest at this step
    picked: str | None = None
    drill: Drill | None = None
    parent: "Run | None" = None  # that a drill returns to
    suggestion: Suggestion | None = None
    kept: bool = True

    @property
    def step(self) -> Step:
        return self.activity.steps[self.number]

    @property
    def attempt(self) -> Attempt | None:
        return self.attempts.get(self.number)

    @property
    def answer(self) -> str | None:
        return self.attempt.answer if self.attempt else None

    @property
    def spoken_line(self) -> Line:
        """What the learner says: after a question, that is their answer."""
        return Line(self.answer) if self.answer and self.step.task is Task.ANSWER else self.step.line

    @property
    def following(self) -> int | None:
        return self.activity.after(self.number, self.answer)

    @property
    def repeats_parent(self) -> bool:
        """A drill's last step is another try at the exercise, if that is one sentence to read."""
        parent = self.parent
        return bool(
            parent
            and self.following is None
            and parent.step.line == self.step.line
            and not parent.step.choices
        )

    def line_of(self, choice: str) -> Line:
        """With its recording, if a step has one."""
        return next((step.line for step in self.activity.steps if step.line.text == choice), Line(choice))

    def add(self, attempt: Attempt, strictness: int, from_file: bool) -> SavedTake:
        self.attempts[self.number] = attempt
        owner = self._owner

        self.take = SavedTake(
            result=attempt.result,
            text=attempt.text or self.step.line.text,
            accent=self.activity.accent,
            strictness=strictness,
            lesson=owner.activity.lesson,
            exercise=owner.activity.exercise,
            step=owner.number,
            final=owner.activity.ends_at(owner.number, owner.answer),
            right=attempt.right,
            passed=attempt.passes(owner.activity, strictness),
            from_file=from_file,
        )
        return self.take

    def dismiss(self, flags: tuple[Flag, ...]) -> SavedTake | None:
        """The learner's word counts here. A teacher's class results are graded afresh."""
        if self.take and (attempt := self.attempt):
            believed = replace(attempt, result=without_flags(attempt.result, flags))
            passed = believed.passes(self._owner.activity, self.take.strictness)
            passed = (
                self.take.passed if self.purpose is Purpose.OLD_TAKE else passed
            )  # its lesson is not open
            self.take = msgspec.structs.replace(self.take, dismissed=flags, passed=passed)
        return self.take

    @property
    def _owner(self) -> "Run":
        return self.parent if self.parent and self.repeats_parent else self
