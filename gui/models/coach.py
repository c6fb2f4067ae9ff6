"""Leads the learner through exercises, drills and reviews, and has each take kept."""

from dataclasses import replace
from datetime import date
from functools import cache
from io import BytesIO

from PySide6.QtCore import QObject, Signal

from engine.assessment import WordResult
from engine.audio.files import decode_audio
from engine.audio.units import Samples
from engine.coaching.drills import MOST_SOUNDS, Drills
from engine.coaching.mastery import SoundRecord
from engine.coaching.material import material_of
from engine.coaching.mistakes import Flag, Mistake
from engine.coaching.placement import suggest
from engine.coaching.reviews import reviewed
from engine.course.activity import Activity, Line, Step, Task, activity_of
from engine.course.attempt import Attempt
from engine.course.lessons import LessonFile, in_language
from engine.course.run import Purpose, Run
from engine.course.sample import SAMPLE_AUDIO, SAMPLE_LANGUAGE, SAMPLE_TEXT
from engine.history.records import SavedTake
from engine.history.takes import History
from engine.text.language import accents_of, language_of, pack_of
from engine.text.script import Span
from engine.wording import tr
from gui.models.journal import Journal
from gui.models.narrator import Narrator
from gui.models.practice import Phase, Practice
from gui.models.shelf import Shelf

_drills = cache(lambda accent: Drills(language_of(accent)))
_SAMPLE_ACCENT = next(iter(accents_of(SAMPLE_LANGUAGE)))


class Coach(QObject):
    began = Signal()
    finished = Signal()  # a review, a preview, or the last lesson

    def __init__(self, practice: Practice, narrator: Narrator, journal: Journal, shelf: Shelf) -> None:
        super().__init__()
        self.practice, self.narrator, self.journal, self.shelf = practice, narrator, journal, shelf
        self.run: Run | None = None
        self.place: tuple[LessonFile, int] | None = None  # the exercise that was opened last
        self._accent_shown = ""
        shelf.changed.connect(self._follow_lesson)
        practice.attempted.connect(self._attempted)

    @property
    def own_accent(self) -> str:
        """The one in the learner's profile."""
        return self.journal.learner.accent if self.journal.learner else _SAMPLE_ACCENT

    @property
    def accent(self) -> str:
        """The learner's own, unless the last lesson that was opened is in another language."""
        lesson = self.place[0].lesson if self.place else None
        if lesson and pack_of(lesson.language) != pack_of(self.own_accent):
            return lesson.accent_for(None)
        return self.own_accent

    @property
    def can_listen(self) -> bool:
        return bool(self.run and self.run.step.line.can_be_heard(self.run.activity.accent))

    @property
    def can_compare(self) -> bool:
        return bool(self.run and self.run.spoken_line.can_be_heard(self.run.activity.accent))

    @property
    def previewing(self) -> bool:
        """Whether a teacher is trying a lesson from the editor."""
        return bool(self.run and not self.run.kept)

    @property
    def passed(self) -> bool:
        run, attempt = self.run, self.practice.attempt
        if run and run.step.task in (Task.PICK, Task.LISTEN):
            return run.step.task is Task.LISTEN or run.picked in run.step.right
        result = self.practice.assessment
        return bool(
            run
            and attempt
            and result
            and replace(attempt, result=result).passes(run.activity, self.practice.strictness)
        )

    @property
    def before(self) -> Attempt | None:
        """On a drill's last step, the attempt that led to the drill."""
        run = self.run
        return run.parent.attempt if run and run.parent and run.following is None else None

    def open_exercise(self, file: LessonFile, number: int, kept: bool = True) -> None:
        self.place = file, number
        activity = activity_of(file, file.lesson.exercises[number], self.accent)
        self._begin(Run(Purpose.EXERCISE, activity, kept=kept))

    def open_lesson(self, file: LessonFile) -> None:
        """At its first exercise that has not been passed."""
        lesson, standings = file.lesson, self.journal.standings
        passed = ((s := standings.get((lesson.title, e.name))) and s.passed for e in lesson.exercises)
        self.open_exercise(file, next((number for number, done in enumerate(passed) if not done), 0))

    def catch_up(self) -> None:
        """Opens where the learner left off if nothing is open, and follows a change of their accent."""
        if self.run and self._accent_shown != self.own_accent:
            self.run = None
            lessons = in_language(self.shelf.lessons, self.own_accent)
            if pack_of(self._accent_shown) != pack_of(self.own_accent) and lessons:
                self.open_lesson(lessons[0])
        if not self.run:
            self.open_exercise(*self.place) if self.place else self._resume()

    def leave(self) -> None:
        """Nothing of this learner's may stay on screen for the next."""
        self.run = self.place = None
        self.practice.clear()
        self.journal.sign_in(None)

    def close(self) -> None:
        self.practice.close()
        self.practice.sound.close()
        self.journal.close()

    def read_own(self, text: str) -> None:
        self._begin(self._reading(Purpose.OWN_TEXT, tr("Your own text"), text))

    def try_sample(self) -> None:
        accent = self.accent if pack_of(self.accent) == SAMPLE_LANGUAGE else _SAMPLE_ACCENT
        self._begin(self._reading(Purpose.SAMPLE, tr("A sample"), SAMPLE_TEXT, accent=accent))
        self.practice.open_audio(SAMPLE_AUDIO)

    def greet(self) -> None:
        text = material_of(self.accent).first_sentence
        self._begin(self._reading(Purpose.FIRST_SENTENCE, tr("Your first sentence"), text))

    def find_level(self) -> None:
        text = material_of(self.accent).placement
        instructions = tr("Read this story at your own speed. It takes about two minutes.")
        self._begin(self._reading(Purpose.PLACEMENT, tr("Find your level"), text, instructions))

    def drill(self, mistake: Mistake) -> None:
        if (run := self.run) and not run.parent and self.practice.phase is Phase.IDLE:
            drill = _drills(run.activity.accent).for_mistake(mistake, run.spoken_line, run.activity)
            self._begin(Run(Purpose.DRILL, drill.activity, drill=drill, parent=run, kept=run.kept))

    def review(self, sounds: list[SoundRecord]) -> None:
        self._begin(Run(Purpose.REVIEW, _drills(self.accent).review(sounds[:MOST_SOUNDS])))

    def reopen(self, identifier: str) -> None:
        def load(history: History) -> tuple[SavedTake, Samples]:
            take, audio = history.open(identifier)
            return take, decode_audio(BytesIO(audio))

        self.journal.run(load, lambda loaded: self._show_take(*loaded))

    def _show_take(self, take: SavedTake, samples: Samples) -> None:
        title = take.lesson or tr("An earlier take")
        steps = (Step(Task.READ, Line(take.text)),)
        activity = Activity(title, steps, take.result.language, take.accent, strictness=take.strictness)
        attempt = Attempt(take.result, samples, take.text, right=take.right)
        self._begin(Run(Purpose.OLD_TAKE, activity, attempts={0: attempt}, take=take))

    def listen(self, slow: bool = False) -> None:
        if self.run and self.practice.phase is Phase.IDLE:
            self.narrator.say(self.run.step.line, self.run.activity.accent, slow)

    def compare(self, words: tuple[WordResult, ...], span: Span | None = None) -> None:
        """Plays the learner's own try at a written word, if there is one, and then the model's."""
        if not (run := self.run) or self.practice.phase is not Phase.IDLE:
            return
        self.practice.sound.stop_playing()
        if words and words[-1].end and (attempt := self.practice.attempt):
            self.practice.sound.play(attempt.samples, words[0].start or 0, words[-1].end)
        if span := span or (words[0].span if words else None):
            text = words[0].text if len(words) == 1 else None
            self.narrator.say_word(run.spoken_line, run.activity.accent, span, text or "")

    def choose(self, choice: str) -> None:
        """Picks it by ear. Once that is done, and in other steps, plays it."""
        if (run := self.run) and self.practice.phase is Phase.IDLE:
            if run.step.task is Task.PICK and run.picked is None:
                run.picked = choice
                self.practice.changed.emit()
            else:
                self.narrator.say(run.line_of(choice), run.activity.accent)

    def dismiss(self, flags: tuple[Flag, ...]) -> None:
        self.practice.set_dismissed(flags)
        if (run := self.run) and (take := run.dismiss(flags)) and run.kept:
            self.journal.amend(take)

    def go_back(self) -> None:
        """From a drill to its exercise, or from a preview to the editor."""
        self._finish(self.run) if self.run and self.run.parent else self.finished.emit()

    def advance(self) -> None:
        if not (run := self.run) or self.practice.phase is not Phase.IDLE:
            return
        if (following := run.following) is not None:
            run.number, run.picked, run.take = following, None, None
            run.attempts.pop(following, None)
            self._begin(run)
        else:
            self._finish(run)

    def _follow_lesson(self) -> None:
        """The step on screen stays as it is. The next comes from the file as it is now."""
        if self.place and not self.previewing:
            now = next(
                (file for file in self.shelf.lessons if file.path == self.place[0].path), self.place[0]
            )
            self.place = (now, min(self.place[1], len(now.lesson.exercises) - 1))

    def _resume(self) -> None:
        def open_latest(title: str | None) -> None:
            lessons = [file for file in self.shelf.lessons if file.lesson.title == title] or in_language(
                self.shelf.lessons, self.accent
            )
            if lessons and self.run is run:
                self.open_lesson(lessons[0])

        run = self.run
        self.journal.run(History.latest_lesson, open_latest) if self.journal.learner else open_latest(None)

    def _finish(self, run: Run) -> None:
        if run.parent:
            if run.attempt and run.attempt.result.grade and run.repeats_parent:
                run.parent.attempts[run.parent.number], run.parent.take = run.attempt, run.take
            self._begin(run.parent)
        elif run.purpose is Purpose.REVIEW:
            self._schedule(run)
        elif run.purpose is Purpose.FIRST_SENTENCE:
            self.find_level()
        elif run.suggestion and run.suggestion.lessons:
            self.open_lesson(run.suggestion.lessons[0])
        elif not self.place:
            self._resume()
        elif run.purpose is not Purpose.EXERCISE:
            self.open_exercise(*self.place)
        elif self.place[1] + 1 < len(self.place[0].lesson.exercises):
            self.open_exercise(self.place[0], self.place[1] + 1, run.kept)
        elif run.kept and (following := self.shelf.after(self.place[0])):
            self.open_lesson(following)
        else:
            self.finished.emit()

    def _reading(
        self, purpose: Purpose, title: str, text: str, instructions: str = "", accent: str = ""
    ) -> Run:
        steps, accent = (Step(Task.READ, Line(text)),), accent or self.accent
        return Run(purpose, Activity(title, steps, pack_of(accent), accent, instructions=instructions))

    def _begin(self, run: Run) -> None:
        self.run, self._accent_shown = run, self.own_accent
        self.practice.show(run.activity, run.step, run.attempt, run.take.dismissed if run.take else ())
        self.began.emit()
        if run.step.task not in (Task.READ, Task.CONTRAST) and not run.attempt:
            self.narrator.say(
                run.step.line, run.activity.accent, asked=run.step.task in (Task.REPEAT, Task.PICK)
            )

    def _attempted(self, attempt: Attempt, from_file: bool) -> None:
        if not (run := self.run):
            return
        take = run.add(attempt, self.practice.strictness, from_file)
        if run.purpose is Purpose.SAMPLE:
            run.purpose = Purpose.OWN_TEXT  # from here on it is the learner who speaks
        elif run.kept and len(attempt.samples):
            self.journal.keep(take, attempt.samples)
        if run.purpose is Purpose.PLACEMENT:
            run.suggestion = suggest(take, self.shelf.lessons, language_of(run.activity.accent).phones)

    def _schedule(self, run: Run) -> None:
        results, strictness = [attempt.result for attempt in run.attempts.values()], self.practice.strictness

        def work(history: History) -> None:
            earlier = {review.phone: review for review in history.reviews(run.activity.language)}
            plans = (
                reviewed(p, results, strictness, earlier.get(p), date.today()) for p in run.activity.focus
            )
            history.schedule(filter(None, plans))

        self.journal.run(work, lambda _: self.finished.emit())
        run.purpose = Purpose.OWN_TEXT  # so that it is not counted again
