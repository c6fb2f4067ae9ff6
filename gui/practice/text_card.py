"""What is to be said, with its question, choices and picture, and the grade."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy

from engine.advice import graded_by
from engine.course.activity import Task
from engine.text.pins import without_pins
from engine.wording import tr
from gui.layouts import Card, column, panel, row
from gui.models.coach import Coach
from gui.picture import Picture
from gui.practice.cells import cells_of
from gui.practice.choices import Choices
from gui.practice.grade_badge import GradeBadge
from gui.practice.sentence_view import SentenceView
from gui.theme import GAP, LARGE, TITLE, scaled
from gui.widgets import Button, label, plain_tip, set_state, show_text

_LEAST_HEIGHT = 146


class TextCard(Card):
    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self._coach, self._practice = coach, coach.practice
        self.sentence, self.choices, self.badge, self.picture = (
            SentenceView(),
            Choices(coach),
            GradeBadge(),
            Picture(),
        )
        self.prompt = label(size=TITLE, wrap=True)
        self.instructions, self.translation = label(name="muted", wrap=True), label(name="muted", wrap=True)
        self.reveal = Button(tr("Show the text"), self._reveal)
        self._revealed = False
        self._shown: tuple[object, object] = (None, None)
        parts = (
            self.instructions,
            self.prompt,
            self.sentence,
            row(self.reveal, None),
            self.translation,
            self.choices,
        )
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setWidget(panel(column(None, *parts, None, gap=4)))
        self._scroller.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fill(row(self.picture, (self._scroller, 1), self.badge))
        self.sentence.moved_to.connect(self._bring_into_view)
        coach.began.connect(lambda: setattr(self, "_revealed", False))
        self._practice.changed.connect(self._refresh)
        self._practice.progressed.connect(self._show_progress)
        self._practice.marks_changed.connect(self._recolour)

    def _refresh(self) -> None:
        practice, run = self._practice, self._coach.run
        if not run:
            return
        task, script, result = run.step.task, practice.script, practice.assessment
        graded = bool(result and result.grade)
        if script is not self._shown[0] or result is not self._shown[1]:
            if script is not self._shown[0] or not (result and self._shown[1]):
                self._scroller.verticalScrollBar().setValue(0)
            self._shown = (script, result)
            language = practice.language
            self.sentence.show_cells(
                cells_of(script, result, language) if script and language else [], language
            )
        hidden = task is Task.REPEAT and not (result or self._revealed)
        asks = task in (Task.ANSWER, Task.LISTEN)
        self.sentence.setVisible(graded or not (hidden or asks or task is Task.PICK))
        self.reveal.setVisible(hidden)
        prompt = {Task.PICK: tr("Which word do you hear?"), Task.REPEAT: tr("Listen and repeat.") * hidden}
        show_text(self.prompt, without_pins(run.step.line.text) if asks else prompt.get(task, ""))
        for text in (self.instructions, self.prompt):
            text.setAlignment(
                Qt.AlignmentFlag.AlignHCenter if task is Task.PICK else Qt.AlignmentFlag.AlignLeft
            )
        set_state(self.prompt, "type", LARGE if graded else TITLE)
        show_text(self.instructions, "" if graded else run.activity.instructions)
        show_text(self.translation, run.activity.translation)
        self.picture.show_file(run.activity.picture)
        self.choices.refresh()
        self._scroller.setMinimumHeight(scaled(_LEAST_HEIGHT))
        self.badge.setVisible(practice.can_speak)
        self.badge.setToolTip(
            plain_tip(graded_by(result.model, result.estimated)) if result and graded else ""
        )
        self._show_progress()
        self._recolour()

    def _reveal(self) -> None:
        self._revealed = True
        self._refresh()

    def _show_progress(self) -> None:
        progress, result = self._practice.progress, self._practice.assessment
        sentences = result.sentences if result else progress.sentences if progress else ()
        if box := self.sentence.show_progress(progress.reading if progress else None, sentences):
            self._bring_into_view(box)

    def _bring_into_view(self, box: QRectF) -> None:
        """The line after it too, since readers look ahead."""
        self._scroller.ensureVisible(0, self.sentence.y() + int(box.bottom()), 0, int(box.height()) + GAP)

    def _recolour(self) -> None:
        result, attempt = self._practice.assessment, self._practice.attempt
        self.sentence.set_strictness(self._practice.strictness)
        self.badge.set_grade(
            result.grade if result else None,
            bool(self._practice.mistakes or self._practice.skipped),
            bool(attempt and attempt.right is False),
            bool(result and result.grade and result.estimated),
        )
