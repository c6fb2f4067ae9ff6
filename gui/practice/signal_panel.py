"""The take itself: its waveform, spectrogram, pitch or scores."""

import numpy as np
from PySide6.QtWidgets import QButtonGroup, QStackedWidget

from engine.course.attempt import Attempt
from engine.wording import tr
from gui.layouts import Card, column, row
from gui.models.coach import Coach
from gui.practice.details import Details
from gui.practice.marks import Legend
from gui.practice.waveform import View, Waveform
from gui.theme import SMALL
from gui.widgets import Button, label

_ZOOM = 1.6


class SignalPanel(Card):
    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self._coach, self._practice = coach, coach.practice
        self.waveform, self.details, self._legend = Waveform(), Details(), Legend()
        self._key = label(tr("line: you   band: the model"), SMALL, "muted")
        self._view: View | None = View.WAVE  # None for the details
        self._shown: tuple[object, object] = (None, None)
        self._traced: Attempt | None = None
        names = {
            View.WAVE: tr("Wave"),
            View.SPECTRUM: tr("Spectrogram"),
            View.PITCH: tr("Pitch"),
            None: tr("Details"),
        }
        self.tabs = {view: self._tab(name, view) for view, name in names.items()}
        self.tabs[View.WAVE].setChecked(True)
        group = QButtonGroup(self)
        for tab in self.tabs.values():
            group.addButton(tab)
        zooms = [
            Button("−", lambda: self.waveform.zoom(1 / _ZOOM), tr("Zoom out"), SMALL),
            Button("+", lambda: self.waveform.zoom(_ZOOM), tr("Zoom in"), SMALL),
            Button(tr("Fit"), self.waveform.fit, tr("Show all of the speech"), SMALL),
        ]
        zooms[0].setAccessibleName(tr("Zoom out"))
        zooms[1].setAccessibleName(tr("Zoom in"))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waveform)
        self._stack.addWidget(self.details)
        self.fill(
            column(row(*self.tabs.values(), None, self._legend, self._key, *zooms, gap=4), self._stack, gap=2)
        )
        self._practice.changed.connect(self._refresh)
        self._practice.marks_changed.connect(self._recolour)
        self._practice.recorded.connect(self.waveform.extend)
        self._practice.sound.play_head_moved.connect(self.waveform.move_play_head)

    def _tab(self, name: str, view: View | None) -> Button:
        def choose() -> None:
            self._view = view
            self._refresh()

        tab = Button(name, choose, size=SMALL).plain()
        tab.setCheckable(True)
        return tab

    def _refresh(self) -> None:
        practice, view = self._practice, self._view
        attempt, result = practice.attempt, practice.assessment
        graded = bool(result and result.grade)
        if result is not self._shown[0]:
            self.waveform.tiers.show_words(result.words if result else (), practice.language)
        if attempt is not self._shown[1] or (
            not attempt and practice.progress is None and not practice.is_recording
        ):
            self.waveform.show_recording(attempt.samples if attempt else np.empty(0, np.float32))
            self.waveform.tunes.clear()
            self._coach.narrator.forget_tunes()
        self._shown = (result, attempt)
        self.waveform.set_view(view or View.WAVE)
        self.details.show_scores(result if view is None else None)
        self._stack.setCurrentWidget(self.details if view is None and graded else self.waveform)
        self._legend.setVisible(graded and view in (View.WAVE, View.SPECTRUM))
        self._key.setVisible(graded and view is View.PITCH and self._coach.can_compare)
        if graded and view is View.PITCH and attempt and attempt is not self._traced:
            self._trace(attempt)
        self._recolour()

    def _trace(self, attempt: Attempt) -> None:
        self._traced = attempt
        if run := self._coach.run:
            self._coach.narrator.trace_tunes(
                run.spoken_line, run.activity.accent, attempt.samples, attempt.result, self.waveform.tunes.add
            )

    def _recolour(self) -> None:
        self.waveform.tiers.set_strictness(self._practice.strictness)
