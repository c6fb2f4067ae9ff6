"""One learner's takes of one exercise, to hear and to overrule."""

from functools import partial

import numpy as np
from PySide6.QtCore import QDateTime, QLocale

from engine.advice import focus_remark
from engine.assessment import LOWEST_GRADE, NATIVE_GRADE, Mark, PhoneResult
from engine.audio.units import Samples
from engine.classroom.gradebook import Marked
from engine.classroom.markbook import Ruling
from engine.coaching.mistakes import Fault, Flag, all_mistakes
from engine.text.language import language_of
from engine.wording import tr
from gui.layouts import Card, column, empty, row, scrolling
from gui.models.classroom import Classroom
from gui.models.sound import Sound
from gui.practice.cells import Cell, cells_of
from gui.practice.sentence_view import SentenceView
from gui.theme import SMALL
from gui.widgets import Button, Choice, chooser, label

_MOST_BUTTONS = 6


class TakeReview(Card):
    def __init__(self, classroom: Classroom, sound: Sound) -> None:
        super().__init__()
        self.hide()
        self._classroom, self._sound = classroom, sound
        self._takes: list[Marked] = []
        self._audio: tuple[str, Samples] = ("", np.empty(0, np.float32))
        self.title, self.facts = label(bold=True), label(size=SMALL, name="muted", wrap=True)
        self.takes, self.sentence = Choice(tr("Take")), SentenceView(large=False)
        self.takes.activated.connect(lambda _: self._show(play=True))
        self.play = Button(tr("Play"), lambda: self._play(0, None), size=SMALL, shape="play")
        grades = {"": tr("The machine's grade")} | {
            str(g): tr("My grade: {0}").format(g) for g in range(LOWEST_GRADE, NATIVE_GRADE + 1)
        }
        self.grade = chooser(tr("Your own grade"), grades, self._set_grade)
        self.back = Button("✕", lambda: None, tr("Back to the summary"), SMALL).plain()
        self.back.setAccessibleName(tr("Back to the summary"))
        self.flags: list[Button] = []
        self._flags = row(gap=4)
        self.title.setMinimumWidth(1)
        heading = row((self.title, 1), self.takes, self.play, self.grade, self.back, gap=4)
        self.fill(
            column(
                heading,
                scrolling(column(self.facts, self.sentence, row(self._flags, None), None, gap=2)),
                gap=2,
            )
        )
        self.sentence.word_chosen.connect(self._play_word)
        self.sentence.phone_chosen.connect(self._toggle_phone)

    @property
    def take(self) -> Marked:
        return self._takes[self.takes.currentIndex()]

    def show_takes(self, takes: list[Marked], afresh: bool) -> None:
        """The latest, or if not `afresh` the one that is shown."""
        chosen = len(takes) - 1 if afresh else min(self.takes.currentIndex(), len(takes) - 1)
        self._takes = takes
        self.takes.clear()
        for take in takes:
            when = QLocale().toString(
                QDateTime.fromSecsSinceEpoch(int(take.graded.recording.time)), "d MMM HH:mm"
            )
            self.takes.addItem(f"{when} ({take.counted or '✗'})")
        self.takes.setCurrentIndex(chosen)
        self.setVisible(bool(takes))
        if takes:
            self._show(play=afresh)

    def _show(self, play: bool) -> None:
        if not (book := self._classroom.book):
            return
        take, language = self.take, language_of(book.file.lesson.accent_for(None))
        attempt = take.graded.attempt
        self.title.setText(f"{take.learner}, {take.graded.exercise + 1}")
        facts = [
            tr("The machine's grade: {0}.").format(attempt.result.grade)
            if attempt.result.grade
            else tr(attempt.result.message or ""),
            tr("A wrong answer.") if attempt.right is False else "",
            focus_remark(take.result, book.activities[take.graded.exercise], book.strictness, language),
            tr("From a file.") if take.graded.recording.from_file else "",
            tr("Click a word to hear it, and a sound to mark or unmark it.") if attempt.result.grade else "",
        ]
        self.facts.setText(" ".join(filter(None, facts)))
        self.grade.setCurrentIndex(take.ruling.grade or 0)
        self.sentence.show_cells(
            cells_of(language.read(attempt.text), take.result, language) if attempt.text else [], language
        )
        self.sentence.set_strictness(book.strictness)
        standing = {mistake.flag for mistake in all_mistakes(take.result, book.strictness)}
        empty(self._flags)
        self.flags = []
        # Stress and extra vowels first, since they cannot be clicked in the text.
        machines = sorted(all_mistakes(attempt.result, book.strictness), key=lambda m: m.fault is Fault.SOUND)
        for mistake in machines[:_MOST_BUTTONS]:
            about = {Fault.STRESS: tr("stress"), Fault.EXTRA: tr("extra vowel")}.get(mistake.fault)
            name = f"{(mistake.word.text or '')[:10]}: {about or mistake.sounds(language)[0]}"
            stands = mistake.flag in standing
            flag = Button(
                name,
                partial(self._rule, mistake.flag, False if stands else None),
                tr("The machine's mark"),
                SMALL,
            )
            flag.setCheckable(True)
            flag.setChecked(stands)
            self._flags.addWidget(flag)
            self.flags.append(flag)
        if play:
            self._play(0, None)

    def _play(self, start: float, end: float | None) -> None:
        graded = self.take.graded

        def play(samples: Samples) -> None:
            self._audio = (graded.id, samples)
            self._sound.play(samples, start, end)

        play(self._audio[1]) if self._audio[0] == graded.id else self._classroom.run(graded.samples, play)

    def _play_word(self, cell: Cell) -> None:
        if cell.results and cell.results[-1].end:
            self._play(cell.results[0].start or 0, cell.results[-1].end)

    def _toggle_phone(self, phone: PhoneResult) -> None:
        take, book = self.take, self._classroom.book
        for place, word in enumerate(take.result.words):
            for number in (n for n, each in enumerate(word.phones) if each is phone and book):
                now, machines = (
                    each.mark(book.strictness if book else 1) is Mark.MISPRONOUNCED
                    for each in (phone, take.graded.attempt.result.words[place].phones[number])
                )
                self._rule((place, Fault.SOUND, number), not now if now == machines else None)

    def _rule(self, flag: Flag, wrong: bool | None) -> None:
        result = self.take.graded.attempt.result
        self._classroom.overrule(self.take, lambda ruling: ruling.with_flag(result, flag, wrong))

    def _set_grade(self, grade: str) -> None:
        self._classroom.overrule(
            self.take, lambda ruling: Ruling(int(grade) if grade else None, ruling.flags)
        )
