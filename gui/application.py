"""Starts the window."""

import signal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from engine.audio.devices import Devices
from engine.course.lessons import read_lessons
from engine.paths import LESSONS, home
from engine.settings import Settings
from gui.practice import Practice
from gui.sound import Sound
from gui.theme import DARK, LIGHT, Theme, apply_theme
from gui.widgets import icon
from gui.window import Window


def build_window(devices: Devices, theme: Theme) -> Window:
    lessons, problems = read_lessons(LESSONS, home() / "lessons")
    practice = Practice(Sound(devices), Settings.load())
    window = Window(practice, lessons, theme)
    practice.warm_up()
    if problems:
        practice.report(" ".join(problems[:3]))
    return window


def run_window() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    application = QApplication(["Elocute"])
    theme = DARK if application.styleHints().colorScheme() is Qt.ColorScheme.Dark else LIGHT
    apply_theme(application, theme)
    application.setWindowIcon(icon("record", theme.accent))
    window = build_window(Devices(), theme)
    window.show()
    return application.exec()
