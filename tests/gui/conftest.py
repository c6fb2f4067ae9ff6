import threading

import numpy as np
import pytest

from engine.errors import ElocuteError
from gui.application import build_window
from gui.practice import Phase
from gui.theme import LIGHT, apply_theme

PATIENCE = 120_000  # milliseconds; the first take compiles the search


class ScriptedMicrophone:
    def __init__(self, name):
        self.name, self.alive, self.closed, self.waiting = name, True, False, []
        self.overflows = 0

    def read(self):
        return self.waiting.pop(0) if self.waiting else np.empty(0, np.float32)

    def close(self):
        self.closed = True


class ScriptedDevices:
    """Stands in for the sound card alone; everything behind it is the real engine."""

    def __init__(self, names):
        self.names, self.microphone, self.played = list(names), None, []

    def microphones(self):
        return list(self.names)

    def open(self, name):
        if not self.names:
            raise ElocuteError("No microphone was found.")
        self.microphone = ScriptedMicrophone(name if name in self.names else self.names[0])
        return self.microphone

    def play(self, samples):
        self.played.append(samples)

    def silence(self):
        pass


class Learner:
    def __init__(self, qtbot, window, devices):
        self.qtbot, self.window, self.devices, self.practice = (qtbot, window, devices, window.practice)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        practice = self.practice
        self.wait(lambda: practice.phase is Phase.IDLE and (practice.script or practice.problem))
        self.wait(lambda: not practice.sound.opening)

    def type(self, text):
        box = self.window.sidebar.own_text
        box.setFocus()
        box.clear()
        box.insert(text)
        self.qtbot.keyClick(box, "\r")
        self.settle()

    def record(self):
        self.window.controls.record.click()
        self.wait(lambda: self.practice.phase is Phase.RECORDING)

    def say(self, samples):
        microphone = self.devices.microphone
        microphone.waiting += np.array_split(samples, 1 + len(samples) // 8000)
        self.wait(lambda: not microphone.waiting)

    def catch_up(self):
        done = []
        self.practice._worker.run(lambda: True, done.append)
        self.wait(lambda: done)

    def try_sample(self):
        self.window.try_sample.click()
        self.settle()


@pytest.fixture
def open_app(qapp, qtbot):
    windows = []

    def open_window(microphones=("Headset", "Webcam"), theme=LIGHT):
        apply_theme(qapp, theme)
        devices = ScriptedDevices(microphones)
        windows.append(build_window(devices, theme))
        qtbot.addWidget(windows[-1])
        with qtbot.waitActive(windows[-1]):
            windows[-1].show()
        learner = Learner(qtbot, windows[-1], devices)
        learner.settle()
        return learner

    yield open_window
    for window in windows:
        window.practice.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("elocute")]


@pytest.fixture
def learner(open_app):
    return open_app()
