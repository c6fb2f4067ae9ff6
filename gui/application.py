"""Starts the window."""

import logging
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLocale, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from engine.audio.devices import Devices
from engine.diagnostics import keep_log
from engine.paths import ICON, home
from engine.wording import tr, translate_with
from gui.memory import settle, share_one_heap
from gui.models.coach import Coach
from gui.models.journal import Journal
from gui.models.narrator import Narrator
from gui.models.practice import Practice
from gui.models.preferences import Preferences
from gui.models.shelf import Shelf
from gui.models.sound import Sound
from gui.styling import apply_theme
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
    coach.shelf.reload()
    coach.journal.load_profiles()
    coach.practice.warm_up()
    return window


def _report_fault(window: Window, _kind: object, error: BaseException, _trace: object) -> None:
    logging.getLogger(__name__).error("A fault in the window", exc_info=error)
    window.banner.warn(tr("Something went wrong inside Elocute. Settings has a report to copy for help."))


def run_window(pack: Path | None = None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    keep_log()
    share_one_heap()
    application = QApplication(["Elocute"])
    application.setDesktopFileName("elocute")
    window = build_window(Devices())
    sys.excepthook = partial(_report_fault, window)
    application.setWindowIcon(QIcon(str(ICON)))
    application.styleHints().colorSchemeChanged.connect(lambda: apply_theme(window.preferences.settings))
    window.coach.practice.warmed_up.connect(settle)
    window.show()
    if pack:
        window.open_file(pack)
    return application.exec()
