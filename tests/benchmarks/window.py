"""Times the window, with the sound card alone replaced."""

import resource
import sys
import time
from itertools import cycle
from pathlib import Path

import msgspec
import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from engine.audio.units import RATE, to_samples
from engine.course.files import own_lessons_folder
from engine.history.profiles import save_profile
from engine.history.records import Profile, new_identifier
from engine.history.takes import History
from engine.paths import LESSONS
from gui.application import build_window
from gui.memory import settle, share_one_heap
from gui.models.practice import Phase
from gui.practice.waveform import View
from tests.benchmarks.timing import passage, row, timed
from tests.gui.devices import ScriptedDevices
from tests.support import MISREAD, STORY, THINK, spoken


def wait(condition):
    loop, timer = QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    condition() or loop.exec()
    timer.stop()
    QApplication.processEvents()


def idle(*models):
    for model in models:
        model._worker.run(lambda: True, (done := []).append)
        wait(done.__len__)


def frame(change):
    return timed(lambda: (change(), QApplication.processEvents()), 40, 95)


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


class Bench:
    def __init__(self):
        share_one_heap()  # as run_window does
        self.devices = ScriptedDevices(["Microphone"])
        self.window = window = build_window(self.devices)
        self.coach, self.practice, self.page = window.coach, window.coach.practice, window.practice_page
        self.practice.warmed_up.connect(settle)
        window.show()
        idle(self.coach.shelf, self.coach.journal)
        window.door.entered.emit(save_profile(Profile("Ana", "en-US")))
        idle(self.coach.journal, self.practice, self.practice.sound)

    def record(self, samples, text):
        self.coach.read_own(text)
        wait(lambda: self.practice.script)
        self.practice.toggle_recording()
        for piece in np.array_split(samples, 1 + len(samples) // to_samples(10)):
            self.practice.sound.arrived.emit(piece)
        idle(self.practice)

    def stop(self):
        """Seconds until the grade is drawn."""
        assert self.practice.is_recording
        return timed(
            lambda: (self.practice.toggle_recording(), wait(lambda: self.practice.phase is Phase.IDLE)), 1
        )

    def sentences(self):
        readings = cycle([("think", THINK), *STORY.items(), *zip(STORY, MISREAD.split(". "), strict=True)])
        delays, memory = [], []
        for _ in range(220):
            name, text = next(readings)
            self.record(spoken(0.3, name, 0.3), text)
            delays.append(self.stop())
            self.coach.listen() if len(delays) == 1 else None
            self.page.controls.play_back.click()
            idle(self.coach.journal)
            self.devices.played.clear()
            memory.append(megabytes())
        row("Stop to grade on screen, 95th percentile", np.percentile(delays, 95))
        row("Resident memory after 20 and 220 takes", more=f"{memory[19]:.0f} MB, {memory[-1]:.0f} MB")

    def listening(self):
        """In real time, with everything that the window does meanwhile."""
        samples, text = passage(5)
        self.record(samples[:1], text)
        microphone, began, used = self.devices.microphone, time.monotonic(), time.process_time()
        given = 0

        def read():
            nonlocal given
            start, given = given, to_samples(time.monotonic() - began)
            return samples[start:given]

        microphone.read, loop = read, QEventLoop()
        QTimer.singleShot(15_000, loop.quit)
        loop.exec()
        row("Share of a core while listening", more=f"{(time.process_time() - used) * RATE / given:.1%}")
        del microphone.read
        self.stop()

    def long_passage(self):
        samples, _ = passage(5)
        self.record(samples, " ".join([MISREAD] * (passage(5)[1].count("fridge"))))
        waveform, slider = self.page.signal.waveform, self.page.controls.slider
        row("5 min: a frame of the live waveform", frame(lambda: waveform.extend(samples[:640])))
        row("5 min: Stop to grade on screen", self.stop())
        idle(self.coach.journal)
        row("5 min: a slider step", frame(lambda: slider.setValue(slider.value() % 20 + 1)))
        for view, name in ((View.WAVE, "waveform"), (View.SPECTRUM, "spectrogram"), (View.PITCH, "pitch")):
            self.page.signal.tabs[view].click()
            waveform.fit()
            idle(*[self.coach.narrator] * 80)
            row(f"5 min: a zoom step, {name}", frame(lambda: waveform.zoom(1.15)))
        self.page.signal.tabs[View.WAVE].click()

    def progress(self):
        history, page = History(self.coach.journal.learner), self.window.progress_page
        kept = [history.open(each.id) for each in history.rows()[:7]]
        history.add(
            (
                msgspec.structs.replace(
                    take, id=new_identifier(), time=time.time() + n, lesson=f"{n % 50}", exercise=f"{n % 500}"
                ),
                audio,
            )
            for n, (take, audio) in zip(range(20_000), cycle(kept))
        )

        def show():
            self.window.show_page(self.page)
            page.overview = None
            self.window.show_page(page)
            wait(lambda: page.overview)

        row("Progress over 20,000 takes", timed(show, 1))

    def lessons(self):
        shelf, sources = self.coach.shelf, cycle(sorted(LESSONS.iterdir()))
        for number in range(500):
            (own_lessons_folder() / f"{number}.toml").write_bytes(next(sources).read_bytes())
        row(
            "A list of 500 new lessons",
            timed(lambda: (shelf.reload(), wait(lambda: len(shelf.lessons) > 500)), 1),
        )

    def editor(self):
        self.window.show_page(self.window.teach_page)
        page = self.window.teach_page.desk
        page.editing.amend(("title",), "Numbers")
        page.editing.paste("\n".join(f"Sentence number {n}." for n in range(1000)))
        idle(page.editing)
        texts = cycle(THINK[:end] for end in range(5, 30))

        def type_a_letter():
            page.editing.amend(("exercises", 0, "text"), next(texts))
            idle(page.editing)

        row("1,000 exercises: a letter typed, to its IPA", timed(type_a_letter))
        row("1,000 exercises: move one", timed(lambda: (page.editing.move(1), idle(page.editing))))
        row(
            "1,000 exercises: save", timed(lambda: (page.editing.save(), idle(page.editing, page.editing)), 1)
        )
        assert not page.editing.unsaved


if __name__ == "__main__":
    sys.modules["scipy"] = None  # users have none, and numba would load it
    application, bench = QApplication([]), Bench()
    for part in (
        bench.sentences,
        bench.listening,
        bench.long_passage,
        bench.progress,
        bench.lessons,
        bench.editor,
    ):
        part()
    bench.window.close()
