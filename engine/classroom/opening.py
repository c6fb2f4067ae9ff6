"""From a folder of work to its gradebook."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from engine.classroom.gradebook import Gradebook
from engine.classroom.grading import grade_all
from engine.classroom.markbook import Markbook, read_markbook, update_markbook
from engine.classroom.matching import Graded
from engine.classroom.work import Recording, find_work, with_audio
from engine.course.files import read_lesson
from engine.course.lessons import Lesson, LessonFile, plain_words
from engine.errors import ElocuteError
from engine.tutor import Tutor
from engine.wording import tr


def open_gradebook(
    folder: Path,
    chosen: LessonFile | None,
    installed: Sequence[LessonFile] = (),
    model: str | None = None,
    strictness: int | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Gradebook:
    """Without a `chosen` lesson, the last that was, or the hand-ins' own. `progress` may raise to cancel."""
    (found, troubles), markbook = find_work(folder), read_markbook(folder)
    file = chosen or _lesson_for(found, markbook, installed)
    tutor = Tutor(file.lesson.language, model, file.lesson.strictness if strictness is None else strictness)
    recordings = _for_lesson(found, file.lesson)
    unused = {each.path for each in found} - {each.path for each in recordings}
    troubles += [(path, f"It holds no take of “{file.lesson.title}”.") for path in unused]
    recordings = with_audio(recordings, troubles)
    graded: list[Graded] = []
    progress(0, len(recordings))
    with closing(grade_all(recordings, file, tutor.model_name, tutor.strictness)) as answers:
        for done, (recording, answer) in enumerate(zip(recordings, answers, strict=True), start=1):
            troubles.append((recording.path, answer)) if isinstance(answer, str) else graded.extend(answer)
            progress(done, len(recordings))
    if chosen and graded:
        with suppress(ElocuteError):  # a folder that cannot be written can still be graded
            markbook = update_markbook(folder, lambda book: setattr(book, "lesson", str(file.path.resolve())))
    return Gradebook(folder, file, tutor.model_name, tutor.strictness, graded, troubles, markbook)


def _lesson_for(
    recordings: list[Recording], markbook: Markbook, installed: Sequence[LessonFile]
) -> LessonFile:
    if markbook.lesson and (path := Path(markbook.lesson)).is_file():
        return LessonFile(read_lesson(path), path)
    named = Counter(lesson for lesson, _ in {(each.lesson, each.path) for each in recordings if each.lesson})
    if not (title := max(sorted(named), key=named.__getitem__, default=None)):
        raise ElocuteError(tr("Choose the lesson that these recordings are for."))
    if not (file := next((file for file in installed if file.lesson.title == title), None)):
        raise ElocuteError(tr("The hand-ins are for “{0}”. Add or choose that lesson.").format(title))
    return file


def _for_lesson(recordings: list[Recording], lesson: Lesson) -> list[Recording]:
    """A hand-in under another title counts if most of its exercises are here: the lesson was renamed."""
    names = {plain_words(name) for e in lesson.exercises for name in (e.name, *e.texts)}
    groups = defaultdict(list)
    for recording in recordings:
        groups[recording.path, recording.lesson].append(recording)

    def belongs(path: Path, title: str) -> bool:
        tried = {plain_words(each.exercise) for each in groups[path, title]}
        return title == lesson.title or (
            (path, lesson.title) not in groups and 2 * len(tried & names) > len(tried)
        )

    kept = {key for key in groups if belongs(*key)}
    return [each for each in recordings if not each.take or (each.path, each.lesson) in kept]
