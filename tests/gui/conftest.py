import os
import threading
import time
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.audio.units import RATE
from gui.application import build_window
from gui.models.practice import Phase
from tests.gui.devices import ScriptedDevices
from tests.gui.pictures import BASELINES, TOLERANCE, difference
from tests.support import room

PATIENCE = 60_000  # milliseconds; the first take compiles the search


class Learner:
    """Uses the window as a person would."""

    def __init__(self, qtbot, window, devices):
        self.qtbot, self.window, self.devices = qtbot, window, devices
        self.coach, self.practice, self.page = window.coach, window.coach.practice, window.practice_page

    @property
    def headline(self):
        return self.page.card.headline.text().replace("\N{WORD JOINER}", "")

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def catch_up(self, *models):
        """Until these have done all that they were asked."""
        for model in models or [self.practice]:
            done = []
            model._worker.run(lambda: True, done.append)
            self.wait(done.__len__)

    def settle(self):
        practice, journal = self.practice, self.coach.journal
        self.catch_up(self.coach.shelf, journal, practice)
        self.wait(lambda: practice.phase is Phase.IDLE and not practice.sound.opening)
        self.catch_up(practice, journal, journal, journal, self.coach.narrator, practice.sound)

    def click(self, button):
        assert button.isVisible()
        assert button.isEnabled()
        button.click()
        self.settle()

    def press(self, key):
        self.qtbot.keyClick(QApplication.focusWidget() or self.window, key)
        self.settle()

    def choose(self, chooser, value):
        chooser.setCurrentIndex(chooser.findData(value))
        chooser.activated.emit(chooser.currentIndex())
        self.settle()

    def agree(self):
        box = next(box for box in self.window.findChildren(QMessageBox) if box.isVisible())
        self.click(next(b for b in box.buttons() if b is not box.defaultButton()))
        self.window.activateWindow()

    def sign_up(self, name, pin="", accent="en-US"):
        if self.window.page is self.window.door:
            self.click(self.window.door.new)
        form = self.window.first_run
        form.name.setText(name)
        form.pin.setText(pin)
        self.choose(form.accent, accent)
        self.click(form.start)

    def go_to(self, name):
        self.click(next(button for button in self.window.sidebar.pages if button.text() == name))

    def open_exercise(self, lesson, name):
        tree = self.window.sidebar.tree
        item = next(item for item in tree.lessons if item.text(0) == lesson)
        item.setExpanded(True)
        tree.itemActivated.emit(
            next(c for c in map(item.child, range(item.childCount())) if name in c.text(0)), 0
        )
        self.settle()

    def type(self, text):
        box = self.window.sidebar.own_text
        box.setFocus()
        box.clear()
        box.insert(text)
        self.press("\r")

    def record(self):
        self.page.controls.record.click()
        self.wait(lambda: self.practice.phase is Phase.RECORDING)

    def say(self, samples):
        microphone = self.devices.microphone
        microphone.waiting += np.array_split(samples, 1 + len(samples) // 8000)
        self.wait(lambda: not microphone.waiting)

    def speak(self, samples):
        """A whole take, which ends by itself."""
        self.record()
        self.say(np.concatenate([room(0.2), samples, room(2.2)]))
        self.settle()

    def open_recording(self, folder, samples):
        """The same each time, whereas the end of a live take depends on the threads' timing."""
        soundfile.write(folder / "take.wav", samples, RATE)
        self.practice.open_audio(folder / "take.wav")
        self.settle()

    def try_sample(self):
        self.click(self.page.try_sample)


@pytest.fixture
def open_app(qapp, qtbot):
    windows = []

    def open_window(microphones=("Headset", "Webcam"), name="Ana", devices=None):
        """`name` signs in, and first signs up if need be."""
        devices = devices or ScriptedDevices(microphones)
        windows.append(window := build_window(devices))
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
        learner = Learner(qtbot, window, devices)
        learner.settle()
        if name in window.door.names:
            learner.click(window.door.names[name])
        elif name:
            learner.sign_up(name)
        return learner

    yield open_window
    for window in windows:
        with suppress(RuntimeError):  # qtbot may have deleted it
            window.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("elocute")]


@pytest.fixture
def learner(open_app):
    return open_app()


@pytest.fixture
def check(qapp, qtbot, tmp_path, monkeypatch):
    """Dates are drawn in local time, and a blinking caret would differ."""
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    qapp.setCursorFlashTime(0)

    def compare(name, window):
        qtbot.wait(80)
        folder = BASELINES if os.environ.get("UPDATE_SCREENSHOTS") else tmp_path
        window.grab().save(str(folder / f"{name}.png"))
        assert difference(name, window) <= TOLERANCE, f"the window is now as in {folder / name}.png"

    return compare
