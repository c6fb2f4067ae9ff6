"""Times a start of the window: `python -m tests.benchmarks.start NAME TIME_OF_LAUNCH`."""

import sys
import time
from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gui.application import build_window
from tests.gui.devices import ScriptedDevices

if __name__ == "__main__":
    application, launched = QApplication([]), float(sys.argv[2])
    window, ticks, times = build_window(ScriptedDevices(["Microphone"])), [], {}
    window.show()

    def tick():
        ticks.append(time.time())
        if "usable" not in times and window.coach.shelf.lessons and window.door.focusProxy():
            times["usable"] = time.time() - launched
            window.door.guest.click()
            window.coach.try_sample()
        if window.coach.practice.assessment:
            times["graded"] = time.time() - launched
            application.exit()

    timer = QTimer(interval=5)
    timer.timeout.connect(tick)
    timer.start()
    application.exec()
    window.close()
    stall = max(later - earlier for earlier, later in pairwise(ticks))
    figures = f"{times['usable']:.1f} s; {times['graded']:.1f} s; {1000 * stall:.0f} ms"
    print(f"| {sys.argv[1]}: usable; first grade; longest stall | {figures} |")
