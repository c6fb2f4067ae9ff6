"""Starts the window."""

import gc
import signal
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from engine.audio.devices import Devices
from engine.paths import home
from engine.wording import translate_with
from gui.models.coach import Coach
from gui.models.journal import Journal
from gui.models.narrator import Narrator
from gui.models.practice import Practice
from gui.models.preferences import Preferences
from gui.models.shelf import Shelf
from gui.models.sound import Sound
from gui.theme import apply_theme, look
from gui.widgets import icon
from gui.window import Window


def build_window(devices: Devices) -> Window:
    preferences = Preferences()
    apply_theme(preferences.settings)
    translator = QTranslator(preferences)
    if translator.load(QLocale(), "elocute", "_", str(home() / "translations")):
        QCoreApplication.installTranslator(translator)
        translate_with(partial(QCoreApplication.translate, ""))
    sound = Sound(devices, preferences)
    coach = Coach(Practice(sound, preferences), Narrator(sound), Journal(), Shelf())
    window = Window(coach, preferences)
    # The collector would otherwise walk all that the libraries made, for several frames at a time.
    coach.practice.warmed_up.connect(gc.freeze)
    coach.shelf.reload()
    coach.journal.load_profiles()
    coach.practice.warm_up()
    return window


def run_window(pack: Path | None = None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    application = QApplication(["Elocute"])
    window = build_window(Devices())
    application.setWindowIcon(icon("record", look.colours.accent))
    application.styleHints().colorSchemeChanged.connect(lambda: apply_theme(window.preferences.settings))
    window.show()
    if pack:
        window.open_file(pack)
    return application.exec()
