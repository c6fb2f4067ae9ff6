"""How a class did: by learner and exercise, and its hardest sounds and words."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from engine.assessment import Mark
from engine.classroom.gradebook import Gradebook, Marked
from engine.coaching.mistakes import word_mistakes
from engine.course.activity import Activity, Task
from engine.text.language import language_of
from engine.wording import tr

_LEAST_TRIES, _MOST_HARD = 2, 8
_WORDS_FOR_A_PACE = 4


@dataclass(frozen=True)
class Cell:
    """One learner's takes of one exercise, in order of time. Its grades are those of its weakest step."""

    takes: list[Marked]
    activity: Activity

    @property
    def steps(self) -> list[list[Marked]]:
        steps = defaultdict(list)
        for take in self.takes:
            steps[take.graded.step].append(take)
        return list(steps.values())

    @property
    def best(self) -> int | None:
        return min(max(take.counted or 0 for take in step) for step in self.steps) or None

    @property
    def latest(self) -> int | None:
        return min(step[-1].counted or 0 for step in self.steps) or None

    @property
    def machines_best(self) -> int | None:
        return min(max(take.machines or 0 for take in step) for step in self.steps) or None

    @property
    def passed(self) -> bool:
        ended = any(
            self.activity.ends_at(t.graded.step, t.graded.attempt.answer) for t in self.takes if t.passed
        )
        # A dialogue may branch after its first step. Both words of a pair must be said.
        steps = enumerate(self.activity.steps)
        needed = {
            n for n, step in steps if step.task is Task.CONTRAST or (step.task is Task.ANSWER and not n)
        }
        tried = {take.graded.step for take in self.takes}
        return ended and needed | tried <= {take.graded.step for take in self.takes if take.passed}

    @property
    def from_file(self) -> bool:
        return any(take.graded.recording.from_file for take in self.takes)

    @property
    def overruled(self) -> bool:
        return any(take.ruling.grade or take.ruling.flags for take in self.takes)

    @property
    def tone(self) -> str:
        if self.passed:
            return "good"
        return "borderline" if (self.best or 0) >= self.activity.pass_grade - 1 else "bad"

    @property
    def sign(self) -> str:
        """The best grade, and what to know about it."""
        return f"{self.best or '✗'}{' ✓' * self.passed}{' ✎' * self.overruled}{'*' * self.from_file}"


class Learner(NamedTuple):
    name: str
    listed: bool  # or there is no class list
    cells: list[Cell | None]
    mean: float | None  # of the best grades
    passed: int
    words_a_minute: float | None
    needs_help: bool


class Hard(NamedTuple):
    name: str
    share: float  # of its tries that were wrong
    learners: int  # who got it wrong


@dataclass(frozen=True)
class Summary:
    learners: list[Learner]
    missing: list[str]
    unusable: list[str]  # they sent something, but nothing that could be graded
    sounds: list[Hard]
    words: list[Hard]

    @property
    def findings(self) -> list[str]:
        lists = {
            tr("Needs help"): [learner.name for learner in self.learners if learner.needs_help],
            tr("Missing"): self.missing,
            tr("Sent nothing that could be graded"): self.unusable,
            tr("Hardest sounds"): [f"{each.name} {each.share:.0%}" for each in self.sounds],
            tr("Hardest words"): [f"{each.name} {each.share:.0%}" for each in self.words],
        }
        return [f"{title}: {'; '.join(names)}" for title, names in lists.items() if names]


def summarise(book: Gradebook) -> Summary:
    by_learner: dict[str, dict[int, list[Marked]]] = defaultdict(lambda: defaultdict(list))
    for take in book.takes:
        by_learner[take.learner][take.graded.exercise].append(take)
    names = book.markbook.names
    present = [*(name for name in names if name in by_learner), *sorted(set(by_learner) - set(names))]
    learners = [_learner(name, by_learner[name], book) for name in present]
    # The latest of each, so that a learner who tries often does not weigh more.
    latest = {(t.learner, t.graded.exercise, t.graded.step): t for t in book.takes if t.result.words}.values()
    read = [
        (take.learner, word)
        for take in latest
        for word in take.result.words
        if not word.miscue and not word.guessed
    ]
    language = language_of(book.file.lesson.accent_for(None))
    sounds = (
        (f"/{ipa}/", learner, phone.mark(book.strictness) is Mark.MISPRONOUNCED)
        for learner, word in read
        for phone, ipa in zip(word.phones, language.ipa(word.text or "", word.said), strict=True)
        if phone.judged
    )
    words = (
        ((word.text or "").lower(), learner, bool(word_mistakes(word, 0, book.strictness)))
        for learner, word in read
    )
    absent, senders = [name for name in names if name not in by_learner], book.unusable_senders
    return Summary(
        learners,
        [name for name in absent if name not in senders],
        [name for name in absent if name in senders],
        _hardest(sounds),
        _hardest(words),
    )


def _learner(name: str, takes: dict[int, list[Marked]], book: Gradebook) -> Learner:
    cells = [
        Cell(takes[number], activity) if number in takes else None
        for number, activity in enumerate(book.activities)
    ]
    tried = [cell for cell in cells if cell]
    grades, passed = [cell.best for cell in tried if cell.best], sum(cell.passed for cell in tried)
    mean = fmean(grades) if grades else None
    paces, lengths = [], []
    for step in (step for cell in tried for step in cell.steps):
        result = next((take.result for take in reversed(step) if take.result.pace), None)
        times = (
            [time for word in result.words for time in (word.start, word.end) if time is not None]
            if result
            else []
        )
        if result and result.pace and len(result.words) >= _WORDS_FOR_A_PACE:
            paces.append(result.pace.words_correct_per_minute)
            lengths.append(times[-1] - times[0])
    needs_help = (mean or 0) < book.file.lesson.pass_grade or 2 * passed < len(tried)
    listed = not book.markbook.names or name in book.markbook.names
    return Learner(name, listed, cells, mean, passed, fmean(paces, lengths) if paces else None, needs_help)


def _hardest(tries: Iterable[tuple[str, str, bool]]) -> list[Hard]:
    by_name = defaultdict(list)
    for name, learner, wrong in tries:
        by_name[name].append(learner if wrong else None)
    hard = (
        Hard(name, sum(map(bool, who)) / len(who), len(set(who) - {None}))
        for name, who in by_name.items()
        if len(who) >= _LEAST_TRIES and any(who)
    )
    return sorted(hard, key=lambda each: (-each.share, -each.learners, each.name))[:_MOST_HARD]
