"""The bar under the waveform: record, listen, the microphone and strictness."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QProgressBar, QSlider, QWidget

from engine.assessment import LEVELS
from engine.audio.units import Samples
from gui.practice import Phase, Practice
from gui.theme import GAP, LARGE, MARGIN, SMALL, Theme, font
from gui.widgets import button, icon, label, set_state

_METER_RANGE_DB, _METER_FALL_DB = 60, 2


class Controls(QWidget):
    def __init__(self, practice: Practice, theme: Theme) -> None:
        super().__init__()
        self._practice, self._theme = practice, theme
        self.record = button("", practice.toggle_recording, "Start or stop recording (Space)")
        self.record.setObjectName("record")
        self.record.setFont(font(LARGE, bold=True))
        self.record.setFixedWidth(160)
        self.listen = button("", self._toggle_playback, "Hear your recording")
        self.listen.setFixedWidth(104)

        self.microphones = QComboBox(placeholderText="No microphone")
        self.microphones.setFont(font(SMALL))
        self.microphones.setFixedWidth(170)
        self.microphones.setAccessibleName("Microphone")
        self.microphones.textActivated.connect(practice.choose_microphone)
        self.meter = QProgressBar(maximum=_METER_RANGE_DB, value=0, textVisible=False)
        self.meter.setFixedWidth(170)
        self.meter.setAccessibleName("Microphone level")

        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(1, LEVELS)
        self.slider.setPageStep(2)
        self.slider.setMinimumWidth(150)
        self.slider.setMaximumWidth(240)
        self.slider.setAccessibleName("Strictness")
        self.slider.setToolTip("Stricter levels mark smaller mistakes. The grade stays the same.")
        self.slider.valueChanged.connect(practice.set_strictness)
        self._level = label(size=SMALL)

        details = QGridLayout()
        details.setVerticalSpacing(2)
        details.addWidget(self.microphones, 0, 0)
        details.addWidget(self.meter, 1, 0)
        details.setColumnStretch(1, 1)
        details.addWidget(self._level, 0, 3, Qt.AlignmentFlag.AlignHCenter)
        details.setColumnStretch(3, 2)
        for column, widget in enumerate(
            [label("Gentle", SMALL, "muted"), self.slider, label("Strict", SMALL, "muted")], 2
        ):
            details.addWidget(widget, 1, column)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addWidget(self.record)
        layout.addWidget(self.listen)
        layout.addSpacing(MARGIN)
        layout.addLayout(details, 1)

        practice.changed.connect(self._refresh)
        practice.strictness_changed.connect(self._show_strictness)
        practice.sound.arrived.connect(self._show_level)
        practice.sound.play_head_moved.connect(self._show_playback)
        self._refresh()

    def _refresh(self) -> None:
        practice, sound = self._practice, self._practice.sound
        recording = practice.phase is Phase.RECORDING
        self.record.setText("Stop" if recording else "Record")
        self.record.setIcon(icon("stop" if recording else "record", self._theme.on_accent))
        set_state(self.record, "recording", recording)
        self.listen.setEnabled(bool(len(practice.samples)))
        self.microphones.setEnabled(practice.phase is Phase.IDLE)
        if sound.microphone or sound.problem:
            self.microphones.clear()
            self.microphones.addItems(sound.names)
            self.microphones.setCurrentIndex(self.microphones.findText(sound.microphone or ""))
        if not sound.microphone:
            self.meter.setValue(0)
        self._show_playback()
        self._show_strictness()

    def _show_strictness(self) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(self._practice.strictness)
        self._level.setText(f"Strictness {self._practice.strictness}")

    def _show_playback(self) -> None:
        playing = self._practice.sound.playing
        if self.listen.text() != (text := "Stop" if playing else "Listen"):
            self.listen.setText(text)
            self.listen.setIcon(icon("stop" if playing else "play", self._theme.muted))

    def _show_level(self, samples: Samples) -> None:
        peak = float(np.abs(samples).max())
        decibels = round(_METER_RANGE_DB + 20 * np.log10(min(1, peak * self._practice.gain + 1e-6)))
        self.meter.setValue(max(0, decibels, self.meter.value() - _METER_FALL_DB))
        set_state(self.meter, "loud", peak > 0.98)

    def _toggle_playback(self) -> None:
        sound = self._practice.sound
        sound.stop_playing() if sound.playing else sound.play(self._practice.samples)
