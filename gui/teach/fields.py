"""Controls that are tied to one part of the lesson in the editor."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from engine.audio.files import SUFFIXES, read_audio
from engine.audio.units import Samples, to_samples
from engine.authoring.media import PICTURES
from engine.course.files import own_lessons_folder
from engine.course.rules import Where
from engine.wording import tr
from gui.layouts import row
from gui.models.coach import Coach
from gui.models.editing import Editing
from gui.theme import SMALL, scaled
from gui.widgets import Button, chooser

_LONGEST_RECORDING = to_samples(10 * 60)


class LineField(QLineEdit):
    entered = Signal(object)  # its place in the lesson

    def __init__(self, editing: Editing, where: Where, name: str, hint: str = "") -> None:
        super().__init__(placeholderText=hint, maxLength=100_000)
        self.where = where
        self.setText(editing.draft.at(where))
        self.setCursorPosition(0)
        self.setAccessibleName(name)
        self.textEdited.connect(lambda text: editing.amend(where, text))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit(self.where)


class TextField(QPlainTextEdit):
    def __init__(self, editing: Editing, where: Where, name: str, lines: int) -> None:
        super().__init__(editing.draft.at(where), tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setFixedHeight(scaled(24) * lines + 20)
        self.textChanged.connect(lambda: editing.amend(where, self.toPlainText()))


def choice_field(editing: Editing, where: Where, name: str, options: Mapping[Any, str]) -> QComboBox:
    """A value that was written by hand is offered too."""
    present = editing.draft.at(where)
    values = list(dict.fromkeys([*options, present]))
    made = chooser(
        name,
        {str(number): options.get(value, str(value)) for number, value in enumerate(values)},
        lambda number: editing.amend(where, values[int(number)]),
    )
    made.setCurrentIndex(values.index(present))
    return made


class MediaField(QWidget):
    """A picture, or the teacher's own recording."""

    def __init__(self, editing: Editing, where: Where, coach: Coach) -> None:
        super().__init__()
        self._editing, self._where, self._coach, self._sound = editing, where, coach, coach.practice.sound
        self._order = editing.draft.origins
        self._heard: list[Samples] | None = None
        self._is_audio, kept = where[-1] == "audio", editing.draft.at(where)
        self.record = Button(tr("Record"), self._toggle_recording, size=SMALL, shape="record")
        self.play = Button(tr("Play"), self._play, size=SMALL, shape="play")
        choose = Button(tr("File…"), self._ask_for_file, size=SMALL)
        self.remove = Button(tr("Remove"), lambda: editing.rearrange(where, ""), size=SMALL)
        parts = [self.record] * self._is_audio + [self.play] * (self._is_audio and bool(kept)) + [choose]
        self.setLayout(row(*parts, *[self.remove] * bool(kept), None, gap=4))
        self._sound.arrived.connect(self._hear)
        self._sound.microphone_changed.connect(self._microphone_changed)

    def hideEvent(self, _: QHideEvent) -> None:
        if self._heard is not None:
            self._toggle_recording()

    def _toggle_recording(self) -> None:
        heard, self._heard = self._heard, [] if self._heard is None else None
        self.record.set_face(
            tr("Stop") if heard is None else tr("Record"), "stop" if heard is None else "record"
        )
        if heard is None:
            self._order = self._editing.draft.origins
            self._sound.stop_playing()
            self._sound.open_microphone()
            return
        self._sound.release_microphone()
        # If exercises were moved meanwhile, this place is another one's now.
        if heard and self._editing.draft.origins is self._order:
            with suppress(IndexError):  # its turn was removed
                self._editing.attach(self._where, np.concatenate(heard))

    def _hear(self, samples: Samples) -> None:
        if self._heard is not None:
            self._heard.append(samples)
            if sum(map(len, self._heard)) > _LONGEST_RECORDING:
                self._toggle_recording()

    def _microphone_changed(self) -> None:
        if self._heard is not None and self._sound.problem:
            self._editing.failed.emit(self._sound.problem)
            self._toggle_recording()

    def _play(self) -> None:
        path = own_lessons_folder() / self._editing.draft.at(self._where)
        self._editing.run(lambda: read_audio(path), self._sound.play)

    def _ask_for_file(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in (SUFFIXES if self._is_audio else PICTURES))
        if name := QFileDialog.getOpenFileName(self, tr("Choose a file"), filter=kinds)[0]:
            self._editing.attach(self._where, Path(name))
