"""What a learner is asked to do, step by step. Every kind of exercise and drill comes down to this."""

import random
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from engine.assessment import Assessment, Mark
from engine.course.lessons import PASS_GRADE, Exercise, LessonFile, Turn
from engine.text.phones import bare
from engine.text.pins import without_pins
from engine.text.script import Span
from engine.voice.catalogue import has_voice


class Task(Enum):
    READ = auto()
    REPEAT = auto()  # the text is hidden until it has been said
    PICK = auto()  # hear the line, and pick it among the choices
    CONTRAST = auto()  # say the line, and not the other choice
    ANSWER = auto()  # hear the line, and say a right choice
    LISTEN = auto()  # a dialogue's last words


@dataclass(frozen=True)
class Line:
    """What the model voice says."""

    text: str
    recording: Path | None = None  # the teacher's
    source: "tuple[Line, Span, str] | None" = None  # the sentence that this word was taken from

    def can_be_heard(self, accent: str) -> bool:
        return bool(self.recording or (self.source and self.source[0].recording)) or has_voice(accent)


@dataclass(frozen=True)
class Step:
    task: Task
    line: Line
    choices: tuple[str, ...] = ()
    right: dict[str, int | None] = field(default_factory=dict)  # each right answer, and its next step


@dataclass(frozen=True)
class Activity:
    title: str
    steps: tuple[Step, ...]
    language: str
    accent: str
    lesson: str = ""  # the history knows its takes by these two
    exercise: str = ""
    focus: tuple[str, ...] = ()
    pass_grade: int = PASS_GRADE
    strictness: int | None = None
    instructions: str = ""
    translation: str = ""
    picture: Path | None = None

    def __post_init__(self) -> None:
        """Where there is neither a voice nor a recording, nothing is asked that must first be heard."""
        steps = tuple(
            replace(step, task=Task.READ) if step.task is Task.REPEAT and not heard else step
            for step in self.steps
            if (heard := step.line.can_be_heard(self.accent)) or step.task is not Task.PICK
        )
        object.__setattr__(self, "steps", steps)

    def missed_focus(self, result: Assessment, strictness: int) -> tuple[str, ...]:
        phones = (phone for word in result.words for phone in word.phones)
        missed = {bare(phone.phone) for phone in phones if phone.mark(strictness) is Mark.MISPRONOUNCED}
        return tuple(phone for phone in self.focus if phone in missed)

    def after(self, number: int, answer: str | None) -> int | None:
        """The next step. Without a right answer, a dialogue goes on as after its first."""
        step = self.steps[number]
        named = step.right.get(answer or "", next(iter(step.right.values()), None))
        following = number + 1 if named is None else named
        return following if following < len(self.steps) and step.task is not Task.LISTEN else None

    def ends_at(self, number: int, answer: str | None) -> bool:
        """Whether there is nothing more to say after this."""
        following = self.after(number, answer)
        return following is None or self.steps[following].task is Task.LISTEN


def activity_of(file: LessonFile, exercise: Exercise, learners_accent: str | None) -> Activity:
    lesson = file.lesson

    def media(name: str) -> Path | None:
        return file.path.parent / name if name else None

    def answering(turn: Turn, following: dict[str, int]) -> Step:
        right = {lesson.pinned(r.text): following.get(r.next) for r in turn.replies if not r.wrong}
        choices = tuple(lesson.pinned(reply.text) for reply in turn.replies)
        line = Line(lesson.pinned(turn.prompt), media(turn.audio))
        return Step(Task.ANSWER if choices else Task.LISTEN, line, choices, right)

    line = Line(lesson.pinned(exercise.text or exercise.prompt), media(exercise.audio))
    match exercise.kind:
        case "dialogue":
            named = {turn.name: number for number, turn in enumerate(exercise.turns) if turn.name}
            steps = [answering(turn, named) for turn in exercise.turns]
        case "choice":
            choices = tuple(map(lesson.pinned, exercise.choices))
            right = [
                pinned for pinned, c in zip(choices, exercise.choices, strict=True) if exercise.accepts(c)
            ]
            steps = [Step(Task.ANSWER, line, choices, dict.fromkeys(right))]
        case "pair":
            words = tuple(map(lesson.pinned, exercise.pair))
            steps = pair_steps(*words)
            if line.recording:
                steps = [_from_recording(step, line.recording) for step in steps]
        case kind:
            steps = [Step(Task.REPEAT if kind == "repeat" else Task.READ, line)]
    return Activity(
        title=lesson.title,
        steps=tuple(steps),
        language=lesson.language,
        accent=lesson.accent_for(learners_accent),
        lesson=lesson.title,
        exercise=exercise.name,
        focus=lesson.focus_phones,
        pass_grade=lesson.pass_grade,
        strictness=lesson.strictness,
        instructions=exercise.instructions or lesson.instructions,
        translation=exercise.translation,
        picture=media(exercise.picture),
    )


def pair_steps(*words: str, say: int = 2) -> list[Step]:
    """Two to hear and pick, then the first `say` words to say."""
    picks = [Step(Task.PICK, Line(word), words, {word: None}) for word in random.choices(words, k=2)]
    return [*picks, *(Step(Task.CONTRAST, Line(word), words, {word: None}) for word in words[:say])]


def _from_recording(step: Step, recording: Path) -> Step:
    """The teacher said both words of the pair, one after the other."""
    first, second = map(without_pins, step.choices)
    start = 0 if step.line.text == step.choices[0] else len(first) + len(", ")
    span = (start, start + len(second if start else first))
    return replace(
        step, line=Line(step.line.text, source=(Line(", ".join(step.choices), recording), span, ""))
    )
