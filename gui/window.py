"""The main window, which lays out the views and keeps them in step with the practice."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from engine.audio.files import SUFFIXES
from engine.course.lessons import Lesson
from engine.install import COMPACT
from gui.cells import cells_of
from gui.controls import Controls
from gui.grade_badge import GradeBadge
from gui.marks import Legend
from gui.model_offer import ModelOffer
from gui.notice import notice
from gui.practice import Phase, Practice
from gui.sentence_view import SentenceView
from gui.sidebar import Sidebar
from gui.theme import GAP, MARGIN, SMALL, Theme
from gui.waveform import Waveform
from gui.widgets import button, card, label, set_state


class Window(QWidget):
    def __init__(self, practice: Practice, lessons: list[Lesson], theme: Theme) -> None:
        super().__init__(windowTitle="Elocute", acceptDrops=True)
        self.practice = practice
        self.sidebar = Sidebar(lessons)
        self.sentence = SentenceView(theme)
        self.badge = GradeBadge(theme)
        self.notice = label(name="notice")
        self.notice.setWordWrap(True)
        self.waveform = Waveform(theme)
        self.controls = Controls(practice, theme)
        self.try_sample = button(
            "Try a sample", self._try_sample, "Grade a recording that has one mistake in it"
        )
        self.open_file = button("Open a recording…", self._ask_for_file, "Or drop a file on the window")
        self.next = button("Next sentence", self.sidebar.choose_next)
        self.offer = ModelOffer()
        self.get_model = button("Get the full model…", lambda: practice.offer_full_model(True))
        self._legend, self._pace = Legend(theme), label(size=SMALL, name="muted")
        self._scroller = QScrollArea(widgetResizable=True)
        self._shown: tuple[object, object] = (None, None)
        self._lay_out()
        self.resize(1120, 700)

        self.sidebar.chosen.connect(practice.set_text)
        self.offer.installed.connect(practice.reload_model)
        self.offer.declined.connect(lambda: practice.offer_full_model(False))
        practice.changed.connect(self._refresh)
        practice.progressed.connect(self._show_progress)
        practice.strictness_changed.connect(self._recolour)
        practice.recorded.connect(self.waveform.extend)
        practice.sound.play_head_moved.connect(self.waveform.move_play_head)
        for view in (self.sentence, self.waveform):
            view.clicked.connect(lambda start, end: practice.sound.play(practice.samples, start, end))
        QShortcut(Qt.Key.Key_Space, self, practice.toggle_recording).setAutoRepeat(False)
        QShortcut(QKeySequence.StandardKey.Open, self, self.open_file.click)
        self.controls.record.setFocus()
        self.sidebar.choose_next()

    def _lay_out(self) -> None:
        page = QWidget()
        centred = QVBoxLayout(page)
        centred.setContentsMargins(0, 0, 0, 0)
        centred.addWidget(self.sentence)
        self._scroller.setWidget(page)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        text_card = card()
        text_row = QHBoxLayout(text_card)
        text_row.setContentsMargins(MARGIN + GAP, GAP, GAP, GAP)
        text_row.addWidget(self._scroller, 1)
        text_row.addWidget(self.badge)

        wave_tools = QHBoxLayout()
        wave_tools.addWidget(self._legend)
        wave_tools.addWidget(self._pace)
        wave_tools.addStretch()
        wave_tools.addWidget(button("−", lambda: self.waveform.zoom(1 / 1.6), "Zoom out"))
        wave_tools.addWidget(button("+", lambda: self.waveform.zoom(1.6), "Zoom in, or turn the mouse wheel"))
        wave_tools.addWidget(button("Fit", self.waveform.fit, "Show all of the speech"))
        wave_card = card()
        wave_column = QVBoxLayout(wave_card)
        wave_column.setContentsMargins(MARGIN, GAP, MARGIN, 2)
        wave_column.addLayout(wave_tools)
        wave_column.addWidget(self.waveform)

        actions = QHBoxLayout()
        actions.addWidget(self.try_sample)
        actions.addWidget(self.open_file)
        actions.addWidget(self.get_model)
        actions.addStretch()
        actions.addWidget(self.next)
        column = QVBoxLayout()
        column.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        column.setSpacing(GAP + 2)
        column.addWidget(self.offer)
        column.addLayout(actions)
        column.addWidget(text_card, 5)
        column.addWidget(self.notice)
        column.addWidget(wave_card, 4)
        column.addWidget(self.controls)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.sidebar)
        layout.addLayout(column, 1)

    def _refresh(self) -> None:
        practice = self.practice
        script, assessment, phones = practice.script, practice.assessment, practice.phones
        if script is not self._shown[0] or practice.samples is not self._shown[1]:
            self._shown = (script, practice.samples)
            cells = cells_of(script, assessment, phones) if script and phones else []
            self.sentence.show_cells(cells, phones)
            self._scroller.verticalScrollBar().setValue(0)
            self.waveform.tiers.show_words(assessment.words if assessment else (), phones)
            self.waveform.show_recording(practice.samples)
            if assessment and assessment.grade:
                self.sidebar.show_grade(assessment.grade)
        self.badge.set_grade(assessment.grade if assessment else None)
        pace = assessment.pace if assessment and len(assessment.words) > 3 else None
        self._pace.setText(f"{pace.words_correct_per_minute:.0f} correct words a minute" if pace else "")
        self._legend.setVisible(self.badge.grade is not None)
        self.badge.setToolTip(f"Graded by the {assessment.model} model" if assessment else "")
        self.offer.setVisible(practice.offers_full_model)
        self.get_model.setVisible(practice.model == COMPACT and not practice.offers_full_model)
        idle = practice.phase is Phase.IDLE
        for widget in (self.sidebar.tree, self.sidebar.own_text, self.try_sample, self.open_file):
            widget.setEnabled(practice.phase is not Phase.RECORDING)
        self.next.setEnabled(idle and self.sidebar.has_next)
        self._show_progress()
        self._recolour()
        if idle and not self.isActiveWindow():
            practice.set_active(False)

    def _show_progress(self) -> None:
        progress, assessment = self.practice.progress, self.practice.assessment
        sentences = assessment.sentences if assessment else progress.sentences if progress else ()
        if box := self.sentence.show_progress(progress.reading if progress else None, sentences):
            # The line after it too, since readers look ahead.
            self._scroller.ensureVisible(0, int(box.bottom()), 0, int(box.height()) + GAP)

    def _recolour(self) -> None:
        self.sentence.set_strictness(self.practice.strictness)
        self.waveform.tiers.set_strictness(self.practice.strictness)
        self.notice.setText(notice(self.practice))
        set_state(self.notice, "problem", self.practice.problem is not None)

    def _try_sample(self) -> None:
        self.sidebar.choose_none()
        self.practice.try_sample()

    def _ask_for_file(self) -> None:
        kinds = f"Audio ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Open a recording of this text", filter=kinds)[0]:
            self.practice.open_audio(Path(name))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.practice.open_audio(Path(event.mimeData().urls()[0].toLocalFile()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.ActivationChange:
            self.practice.set_active(self.isActiveWindow())

    def closeEvent(self, _: QCloseEvent) -> None:
        self.practice.close()
        self.hide()  # a stalled download takes some seconds to stop
        self.offer.stop()
