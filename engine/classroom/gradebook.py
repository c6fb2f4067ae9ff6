"""A folder of work on one lesson: whose each take is, and its grade with the teacher's rulings."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.assessment import Assessment
from engine.classroom.markbook import Markbook, Ruling
from engine.classroom.names import Roll
from engine.classroom.work import Trouble
from engine.course.activity import Activity, activity_of
from engine.course.lessons import LessonFile
from engine.errors import ElocuteError
from engine.text.language import is_estimated

if TYPE_CHECKING:
    from engine.classroom.matching import Graded


class Marked(NamedTuple):
    learner: str
    graded: "Graded"
    ruling: Ruling
    result: Assessment  # as the teacher has it
    passed: bool

    @property
    def machines(self) -> int | None:
        """A wrong answer has no grade to count."""
        return None if self.graded.attempt.right is False else self.graded.attempt.result.grade

    @property
    def counted(self) -> int | None:
        return self.ruling.grade or self.machines


@dataclass(frozen=True)
class Gradebook:
    folder: Path
    file: LessonFile
    model: str
    strictness: int
    graded: "list[Graded]"
    unreadable: list[Trouble]
    markbook: Markbook

    @property
    def estimated(self) -> bool:
        return is_estimated(self.file.lesson.language)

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
        return sorted({(self._name(path), cause) for path, cause in found})

    @property
    def unusable_senders(self) -> set[str]:
        """Those who sent a file that could not be graded."""
        senders = set()
        for path, _ in self.unreadable:
            with suppress(ElocuteError):
                senders.add(self._owner(path, ""))
        return senders

    @property
    def doubtful_files(self) -> list[str]:
        """Graded ones whose owner is unclear, not on the list, or the teacher's own choice."""
        listed = {t.graded.recording.path for t in self.takes if t.learner in self.markbook.names}
        return sorted(
            {*self.markbook.owners, *map(self._name, {g.recording.path for g in self.graded} - listed)}
        )

    def _name(self, path: Path) -> str:
        """A name in an old encoding holds characters that no report could."""
        return path.relative_to(self.folder).as_posix().encode(errors="replace").decode()

    def _owner(self, path: Path, typed_name: str) -> str:
        if said := self.markbook.owners.get(self._name(path)):
            return said
        parts = path.relative_to(self.folder).with_suffix("").parts
        return self._roll.typed(typed_name) if typed_name else self._roll.of_file(parts)

    @cached_property
    def _roll(self) -> Roll:
        lesson = self.file.lesson
        return Roll(
            self.markbook.names, [lesson.title, *(text for e in lesson.exercises for text in e.texts)]
        )

    @cached_property
    def _sorted_out(self) -> tuple[list[Marked], list[Trouble]]:
        takes: dict[tuple[str, str], Marked] = {}
        troubles: list[Trouble] = []
        profiles: dict[str, set[str]] = defaultdict(set)
        speakers: dict[str, str] = {}
        for graded in sorted(self.graded, key=lambda each: each.recording.time):
            recording = graded.recording
            try:
                learner = self._owner(recording.path, recording.typed_name)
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
