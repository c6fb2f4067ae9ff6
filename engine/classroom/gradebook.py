"""A folder of work on one lesson: whose each take is, and its grade with the teacher's rulings."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.assessment import Assessment
from engine.classroom.markbook import Markbook, Ruling, read_markbook
from engine.classroom.names import Roll
from engine.classroom.work import Trouble, find_work, likeliest_lesson
from engine.course.activity import Activity, activity_of
from engine.course.lessons import LessonFile
from engine.errors import ElocuteError

if TYPE_CHECKING:
    from engine.classroom.matching import Graded


class Marked(NamedTuple):
    learner: str
    graded: "Graded"
    ruling: Ruling
    result: Assessment  # as the teacher has it
    passed: bool

    @property
    def counted(self) -> int | None:
        """A wrong answer has no grade to count, unless the teacher gives it one."""
        return self.ruling.grade or (None if self.graded.attempt.right is False else self.result.grade)


@dataclass(frozen=True)
class Gradebook:
    folder: Path
    file: LessonFile
    model: str
    strictness: int
    graded: "list[Graded]"
    unreadable: list[Trouble]
    markbook: Markbook

    @cached_property
    def activities(self) -> list[Activity]:
        return [activity_of(self.file, exercise, None) for exercise in self.file.lesson.exercises]

    @property
    def takes(self) -> list[Marked]:
        """In order of time."""
        return self._sorted_out[0]

    @property
    def troubles(self) -> list[tuple[str, str]]:
        """Each file's name within the folder, and what is wrong with it."""
        found = [*self.unreadable, *self._sorted_out[1]]
        return sorted({(path.relative_to(self.folder).as_posix(), cause) for path, cause in found})

    @cached_property
    def _sorted_out(self) -> tuple[list[Marked], list[Trouble]]:
        lesson = self.file.lesson
        roll = Roll(
            self.markbook.names, [lesson.title, *(text for e in lesson.exercises for text in e.texts)]
        )
        takes: dict[tuple[str, str], Marked] = {}
        troubles: list[Trouble] = []
        profiles: dict[str, set[str]] = defaultdict(set)
        speakers: dict[str, str] = {}
        for graded in sorted(self.graded, key=lambda each: each.recording.time):
            recording = graded.recording
            try:
                learner = roll.owner(recording.label, typed=bool(recording.take))
            except ElocuteError as error:
                troubles.append((recording.path, str(error)))
                continue
            if (first := speakers.setdefault(graded.id, learner)) != learner:
                troubles.append((recording.path, f"It holds the same recording as {first}'s work."))
            if recording.profile and profiles[learner] - {recording.profile}:
                troubles.append(
                    (
                        recording.path,
                        f"It is counted as {learner}'s, but is from a second profile of that name.",
                    )
                )
            else:
                profiles[learner].update(filter(None, [recording.profile]))
            takes.setdefault((learner, graded.id), self._marked(learner, graded))
        return list(takes.values()), troubles

    def _marked(self, learner: str, graded: "Graded") -> Marked:
        ruling = self.markbook.rulings.get(graded.id, Ruling())
        attempt, activity = (
            replace(graded.attempt, result=ruling.applied(graded.attempt.result)),
            self.activities[graded.exercise],
        )
        passed = (
            ruling.grade >= activity.pass_grade if ruling.grade else attempt.passes(activity, self.strictness)
        )
        return Marked(learner, graded, ruling, attempt.result, passed)


def open_gradebook(
    folder: Path,
    choose_lesson: Callable[[str | None], LessonFile],
    model: str | None = None,
    strictness: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Gradebook:
    """`choose_lesson` is given the title that most hand-ins name. `progress` may raise, to cancel."""
    from engine.classroom.grading import grade_all  # the engine is slow to import
    from engine.tutor import Tutor

    found, troubles = find_work(folder)
    markbook, file = read_markbook(folder), choose_lesson(likeliest_lesson(found))
    tutor = Tutor(file.lesson.language, model, file.lesson.strictness if strictness is None else strictness)
    recordings = [each for each in found if not each.take or each.lesson == file.lesson.title]
    unused = {each.path for each in found} - {each.path for each in recordings}
    troubles += [(path, f"It holds no take of “{file.lesson.title}”.") for path in unused]
    graded: list[Graded] = []
    progress(0, len(recordings))
    with closing(grade_all(recordings, file, tutor.model_name, tutor.strictness)) as answers:
        for done, (recording, answer) in enumerate(zip(recordings, answers, strict=True), start=1):
            troubles.append((recording.path, answer)) if isinstance(answer, str) else graded.extend(answer)
            progress(done, len(recordings))
    return Gradebook(folder, file, tutor.model_name, tutor.strictness, graded, troubles, markbook)
