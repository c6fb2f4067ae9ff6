"""Lays out the practice views, and gives them their keys."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QSizePolicy, QWidget

from engine.assessment import PhoneResult
from engine.audio.files import SUFFIXES
from engine.course.activity import Task
from engine.course.rules import MOST_CHOICES
from engine.course.run import Purpose, Run
from engine.wording import tr
from gui.layouts import column, row, scrolling
from gui.models.coach import Coach
from gui.models.practice import Phase
from gui.models.preferences import Preferences
from gui.practice.cells import Cell
from gui.practice.controls import Controls
from gui.practice.mistake_card import MistakeCard
from gui.practice.notice import notice
from gui.practice.offers import Offers
from gui.practice.outcome import Outcome
from gui.practice.signal_panel import SignalPanel
from gui.practice.text_card import TextCard
from gui.practice.tiers import Interval
from gui.theme import GAP, LARGE, SMALL
from gui.widgets import Button, label, show_text

_EDGE = 12


class PracticePage(QWidget):
    def __init__(self, coach: Coach, preferences: Preferences) -> None:
        super().__init__()
        self._coach, self._practice = coach, coach.practice
        self.title, self.position = label(size=LARGE, bold=True), label(size=SMALL, name="muted")
        self.title.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.title.setMinimumWidth(60)
        self.try_sample = Button(
            tr("Try a sample"), coach.try_sample, tr("Grade a recording that has one mistake"), SMALL
        )
        self.open_file = Button(
            tr("Open a recording…"), self._ask_for_file, tr("Or drop a file on the window"), SMALL
        )
        self.back = Button("", coach.go_back, size=SMALL)
        self.restore = Button(tr("Undo “I said it right”"), lambda: coach.dismiss(()), size=SMALL).plain()
        self.next = Button(tr("Next"), coach.advance, tr("Go on (N)"))
        self.offers, self.text = Offers(coach, preferences), TextCard(coach)
        self.notice = label(name="notice", wrap=True)
        self.outcome, self.card = Outcome(coach), MistakeCard(coach)
        self.signal, self.controls = SignalPanel(coach), Controls(coach)
        self._cards = cards = column(
            self.offers,
            (self.text, 3),
            row((self.notice, 1), self.restore),
            self.outcome,
            self.card,
            (self.signal, 2),
        )
        heading = row(
            self.title,
            self.position,
            None,
            self.back,
            self.try_sample.plain(),
            self.open_file.plain(),
            self.next,
        )
        layout = column(heading, (scrolling(cards), 1), self.controls)
        layout.setContentsMargins(_EDGE, GAP, _EDGE, GAP)
        self.setLayout(layout)
        self.setFocusProxy(self.controls.record)

        self.text.sentence.word_chosen.connect(self._choose_word)
        self.text.sentence.phone_chosen.connect(self._choose_phone)
        self.signal.waveform.clicked.connect(self._choose_interval)
        self._practice.changed.connect(self._refresh)
        self._practice.marks_changed.connect(self._refresh)
        coach.began.connect(self._refresh)
        keys: dict[str, Callable[[], object]] = {
            "Space": self._practice.toggle_recording,
            "Escape": self._practice.cancel,
            "L": self.controls.listen.click,
            "S": self.controls.slow.click,
            "Y": self.controls.play_back.click,
            "C": self.card.compare.click,
            "P": self.card.practise.click,
            "N": self.next.click,
            "Ctrl+O": self.open_file.click,
        } | {str(number + 1): partial(self.text.choices.press, number) for number in range(MOST_CHOICES)}
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self, action).setAutoRepeat(False)

    def _refresh(self) -> None:
        practice, run = self._practice, self._coach.run
        idle = practice.phase is Phase.IDLE
        show_text(self.notice, *notice(self._coach))
        self.try_sample.setEnabled(idle)
        drilling = bool(run and run.parent)
        self.back.set_face(tr("Back to the exercise") if drilling else tr("Back to editing"))
        self.back.setVisible(aside := drilling or self._coach.previewing)
        self.try_sample.setVisible(not aside)
        self.restore.setVisible(bool(practice.dismissed))
        self._cards.setStretchFactor(
            self.signal, 0 if practice.script and len(practice.script.sentences) > 2 else 2
        )
        self.back.setEnabled(idle)
        self.open_file.setEnabled(idle and practice.can_speak)
        self.next.setEnabled(idle)
        self.next.set_primary(done := self._coach.passed and not practice.mistakes)
        self.controls.record.set_primary(practice.can_speak and not (done or practice.mistakes))
        self.signal.setVisible(practice.can_speak)
        if run:
            self.title.setText(
                (tr("Preview: {0}") if self._coach.previewing else "{0}").format(run.activity.title)
            )
            self.position.setText(self._position(run))
            attempt = practice.attempt
            answered = (
                self._coach.passed
                or run.picked
                or (attempt and attempt.result.grade and attempt.right is not False)
            )
            self.next.set_face(tr("Next") if answered else tr("Skip"))

    def _position(self, run: Run) -> str:
        place, steps, parts = self._coach.place, run.activity.steps, []
        if run.purpose is Purpose.EXERCISE and place:
            parts.append(tr("{0} of {1}").format(place[1] + 1, len(place[0].lesson.exercises)))
        if len(steps) > 1 and steps[0].task is not Task.ANSWER:  # a dialogue's length depends on its way
            parts.append(tr("step {0} of {1}").format(run.number + 1, len(steps)))
        return ", ".join(parts)

    def _choose_word(self, cell: Cell) -> None:
        for word in reversed(cell.results):
            self.card.turn_to(word)
        self._coach.compare(cell.results, cell.span)

    def _choose_phone(self, phone: PhoneResult) -> None:
        if (attempt := self._practice.attempt) and (result := self._practice.assessment):
            self.card.turn_to(
                next(word for word in result.words if any(p is phone for p in word.phones)), phone
            )
            self._practice.sound.play(attempt.samples, phone.start or 0, phone.end)

    def _choose_interval(self, interval: Interval) -> None:
        if interval.phone:
            self._choose_phone(interval.phone)
        else:
            self.card.turn_to(interval.word)
            self._coach.compare((interval.word,))

    def _ask_for_file(self) -> None:
        kinds = tr("Audio ({0});;All files (*)").format(" ".join("*" + suffix for suffix in SUFFIXES))
        if name := QFileDialog.getOpenFileName(self, tr("Open a recording of this text"), filter=kinds)[0]:
            self._practice.open_audio(Path(name))
