"""The bar under the waveform: listen, record, play back, and strictness."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from engine.assessment import LEVELS
from engine.wording import tr
from gui.layouts import column, row
from gui.meter import Meter
from gui.models.coach import Coach
from gui.models.practice import Phase
from gui.theme import LARGE, MARGIN, SMALL
from gui.widgets import Button, label, set_state


class Controls(QWidget):
    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self._coach = coach
        self._practice = practice = coach.practice
        self.listen = Button(tr("Listen"), coach.listen, tr("Hear the model voice (L)"), shape="play")
        self.slow = Button(
            tr("Slow"), lambda: coach.listen(slow=True), tr("Hear it slowly (S)"), shape="play"
        )
        self.record = Button("", practice.toggle_recording, tr("Start or stop recording (Space)"), LARGE)
        self.record.setObjectName("record")
        self.record.setProperty("bold", True)
        self.record.setMinimumWidth(150)
        self.record.set_primary()
        self.play_back = Button(tr("You"), self._play_back, tr("Hear your recording (Y)"), shape="play")
        self.meter = Meter(practice)

        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(1, LEVELS)
        self.slider.setPageStep(2)
        self.slider.setAccessibleName(tr("Strictness"))
        self.slider.setToolTip(tr("Stricter levels mark smaller mistakes. The grade stays the same."))
        self.slider.valueChanged.connect(practice.set_strictness)
        self._level = label(size=SMALL)
        scale = row(
            label(tr("Gentle"), SMALL, "muted"), None, self._level, None, label(tr("Strict"), SMALL, "muted")
        )
        buttons = row(self.listen, self.slow, column(self.record, self.meter, gap=3), self.play_back)
        for beside in (self.listen, self.slow, self.play_back):
            buttons.setAlignment(beside, Qt.AlignmentFlag.AlignTop)
            beside.setMinimumHeight(40)
        self.setLayout(row(buttons, None, (column(scale, self.slider, gap=0), 3), gap=MARGIN))

        practice.changed.connect(self._refresh)
        practice.marks_changed.connect(self._show_strictness)
        self._refresh()

    def _refresh(self) -> None:
        practice = self._practice
        recording, idle = practice.is_recording, practice.phase is Phase.IDLE
        self.record.set_face(tr("Stop") if recording else tr("Record"), "stop" if recording else "record")
        set_state(self.record, "recording", recording)
        self.record.setEnabled(practice.can_speak)
        self.play_back.setEnabled(idle and bool(practice.attempt and len(practice.attempt.samples)))
        for button in (self.listen, self.slow):
            button.setEnabled(not recording)
            button.setVisible(self._coach.can_listen or not self._coach.run)
        self._show_strictness()

    def _show_strictness(self) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(self._practice.strictness)
        self._level.setText(tr("Strictness {0}").format(self._practice.strictness))

    def _play_back(self) -> None:
        if attempt := self._practice.attempt:
            self._practice.sound.play(attempt.samples)
