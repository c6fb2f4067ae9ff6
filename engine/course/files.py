"""Reading lesson files of every kind."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import tomli  # tomllib, compiled

from engine.containers import MEGABYTE
from engine.course.columns import Numbered
from engine.course.lessons import Lesson, LessonFile, language_in
from engine.course.outline import landmarks
from engine.course.rules import Problem, Where, broken_rules
from engine.course.shape import lesson_from
from engine.course.sheets import from_delimited, from_lines, from_workbook
from engine.course.typed import SheetError, decode
from engine.errors import ElocuteError
from engine.paths import home
from engine.saving import unused

LARGEST_LESSON = MEGABYTE
SUFFIXES = (".toml", ".txt", ".csv", ".tsv", ".xlsx")
_MOST_SYNTAX_ERRORS = 10
_SYNTAX_FIXES = {
    r"=\s*[“”‘’„]|[“”’]\s*$": 'Use straight quotes: "…".',
    r"^[^\"]*\xa0": "It holds a non-breaking space. Type its spaces again.",
    r"^```": "Remove this line of backticks.",
    r"": 'Check its quotes and brackets: key = "text", with \\" for a quote inside.',
}


@dataclass(frozen=True)
class Reading:
    """All that could be made of a file."""

    lesson: Lesson | None
    problems: list[Problem]
    lines: Callable[[], dict[Where, int]]
    source: str = ""  # if it is TOML

    def located(self, problems: Iterable[Problem]) -> list[tuple[int, Problem]]:
        lines = self.lines()
        within = ((p, (p.where[:end] for end in range(len(p.where), -1, -1))) for p in problems)
        return sorted(
            ((next((lines[w] for w in paths if w in lines), 1), p) for p, paths in within), key=lambda f: f[0]
        )

    def usable(self, name: str) -> Lesson:
        errors = [problem for problem in self.problems if not problem.warning]
        if self.lesson and not errors:
            return self.lesson
        line, first = self.located(errors)[0]
        raise ElocuteError(f"The lesson {name} cannot be read: line {line}: {first.message} {first.fix}")


def own_lessons_folder() -> Path:
    return home() / "lessons"


def put_away(path: Path) -> Path:
    """Out of the list, into the folder `replaced`."""
    kept = unused(path.parent / "replaced" / path.name)
    try:
        kept.parent.mkdir(exist_ok=True)
        return path.rename(kept)
    except OSError as error:
        raise ElocuteError(f"{path} cannot be moved: {error.strerror}.") from error


def examine(path: Path, thorough: bool = False) -> Reading:
    suffix = path.suffix.lower()
    try:
        if suffix not in SUFFIXES:
            raise SheetError(1, "This is not a kind of lesson file.", f"Save it as {', '.join(SUFFIXES)}.")
        if suffix == ".xlsx":
            return _of_sheet(path.stem, from_workbook(path))
        with path.open("rb") as file:
            content = file.read(LARGEST_LESSON + 1)
        if len(content) > LARGEST_LESSON:
            raise SheetError(1, "It is larger than the limit of 1 MB.", "Split the lesson.")
        if suffix == ".toml":
            return examine_toml(decode(content), thorough)
        return _of_sheet(path.stem, (from_lines if suffix == ".txt" else from_delimited)(decode(content)))
    except SheetError as error:
        return _failed(error.line, error.problem)
    except (OSError, ElocuteError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
        return _failed(1, Problem((), cause, "Check the file, and save it again."))


def examine_toml(source: str, thorough: bool = False) -> Reading:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    try:
        lesson, problems = lesson_from(tomli.loads(source), thorough)
    except (ValueError, RecursionError) as error:
        return _syntax_errors(source, error)
    # A key that was left out would be reported twice, as its exercise then lacks something.
    spoiled = {problem.where[:2] for problem in problems if not problem.warning}
    problems += [p for p in broken_rules(lesson) if (p.where[:2] or ("exercise",)) not in spoiled]
    return Reading(lesson, problems, lambda: {where: line for where, line, _ in landmarks(source)}, source)


def examine_pasted(text: str, title: str) -> Reading:
    try:
        if len(text) > LARGEST_LESSON:
            raise SheetError(1, "It is longer than the limit of a million characters.", "Split the lesson.")
        return _of_sheet(title, from_lines(text, pasted=True))
    except SheetError as error:
        return _failed(error.line, error.problem)


def read_lesson(path: Path) -> Lesson:
    return examine(path).usable(path.name)


def read_lessons(*folders: Path) -> tuple[list[LessonFile], list[str]]:
    """The lessons in file-name order, and a message for each file that is broken."""
    lessons, problems = [], []
    for path in (path for folder in folders for path in sorted(folder.glob("[!.~]*"))):
        if path.suffix.lower() in SUFFIXES:
            try:
                state = path.stat()
                lessons.append(_unchanged(path, state.st_mtime_ns, state.st_size))
            except OSError as error:
                problems.append(f"The lesson {path.name} cannot be read: {error.strerror}.")
            except ElocuteError as error:
                problems.append(str(error))
    return lessons, problems


@lru_cache(maxsize=2000)
def _unchanged(path: Path, _modified: int, _size: int) -> LessonFile:
    return LessonFile(read_lesson(path), path)


def _of_sheet(title: str, numbered: Numbered) -> Reading:
    exercises = tuple(exercise for _, exercise in numbered)
    lesson = Lesson(title=title, language=language_in(exercises) or "en", exercises=exercises)
    problems = (
        list(broken_rules(lesson))
        if numbered
        else [Problem((), "It is empty.", "Write one sentence a line.")]
    )
    return Reading(lesson, problems, lambda: {("exercise", n): line for n, (line, _) in enumerate(numbered)})


def _failed(line: int, problem: Problem) -> Reading:
    return Reading(None, [problem], lambda: {(): line})


def _syntax_errors(source: str, first: Exception) -> Reading:
    """A parser stops at the first, so each faulty line is blanked in turn to find the next."""
    found: dict[int, Problem] = {}
    lines, error = source.split("\n"), first
    while len(found) < _MOST_SYNTAX_ERRORS:
        place = re.search(r" \(at line (\d+).*", str(error))
        number = int(place[1]) if place else len(lines)
        if number in found:
            break
        fix = next(fix for sign, fix in _SYNTAX_FIXES.items() if re.search(sign, lines[number - 1]))
        cause = str(error)[: place.start()] if place else "The file ends too soon, or is nested too deeply"
        found[number], lines[number - 1] = Problem(("line", number), f"{cause}.", fix), ""
        try:
            tomli.loads("\n".join(lines))
            break
        except (ValueError, RecursionError) as another:
            error = another
    return Reading(None, list(found.values()), lambda: {("line", number): number for number in found})
