"""Times each feature through the interfaces that users call.

python -m tests.benchmarks.speed [compact|full]
"""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download
from PySide6.QtWidgets import QApplication

from engine.audio.units import RATE, to_samples
from engine.course.sample import SAMPLE_AUDIO, SAMPLE_TEXT
from engine.install import WHISPER
from engine.paths import ROOT
from engine.tutor import Tutor
from gui.application import build_window
from gui.models.practice import Phase
from gui.theme import LIGHT, apply_theme
from tests.gui.conftest import ScriptedDevices
from tests.support import STORY, THINK, clip, spoken


def timed(job, repeats=15):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def row(name, seconds, more=""):
    print(f"| {name} | {1000 * seconds:,.1f} ms{more} |", flush=True)


def passage(minutes):
    once = spoken("keys", 0.3, "bed", 0.8, "fridge", 0.5)
    copies = round(minutes * 60 * RATE / len(once))
    return np.tile(once, copies), " ".join([*STORY.values()] * copies)


def engine(tutor):
    row("Score a sentence of 3 s", timed(lambda: tutor.score(clip("think"), THINK)))
    for minutes in (1, 10):
        samples, text = passage(minutes)
        seconds = timed(lambda: tutor.score(samples, text), 1)
        tracemalloc.start()
        tutor.score(samples, text)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row(f"Score a passage of {minutes} min", seconds, f", {peak / 1e6:.0f} MB beside the audio")
    samples, text = passage(1)
    take, blocks = tutor.start(text), np.split(samples, range(0, len(samples), to_samples(0.025)))
    row(
        "Follow a live reader, for each second",
        timed(lambda: [*map(take.feed, blocks)], 1) * RATE / len(samples),
    )


def grammars(tutor):
    rng = np.random.default_rng(0)
    words = [word for word, _ in tutor.language.lexicon if word.isalpha() and len(word) < 8]

    def sentences(count, length):
        vocabulary = rng.integers(len(words), size=1000)
        return [" ".join(words[i] for i in rng.choice(vocabulary, length)) for _ in range(count)]

    row("Compile four choices of new words", timed(lambda: tutor.choices(sentences(4, 5))))

    def compile_many():
        return tutor.jsgf(f"public <s> = {' | '.join(sentences(400, 7))} | {THINK};")

    row("Compile 400 sentences over 1,000 new words", timed(compile_many, 5))
    for name, grammar in (
        ("four choices", tutor.choices([*sentences(3, 5), THINK])),
        ("400 sentences", compile_many()),
    ):
        row(f"Recognise and grade, {name}", timed(lambda: tutor.recognize(clip("think"), grammar)))


def command_line(folder):
    def call(audio, text):
        subprocess.run(
            [sys.executable, ROOT / "main.py", "score", audio, "--text", text, "--json"],
            check=True,
            capture_output=True,
        )

    row("`elocute score`, a sentence", timed(lambda: call(SAMPLE_AUDIO, SAMPLE_TEXT), 3))
    samples, text = passage(10)
    soundfile.write(folder / "long.wav", samples, RATE)
    row("`elocute score`, 10 min", timed(lambda: call(folder / "long.wav", text), 1))


def window():
    application = QApplication([])
    apply_theme(application, LIGHT)
    devices = ScriptedDevices(["Microphone"])
    shown = build_window(devices, LIGHT)
    shown.show()
    practice = shown.practice

    def wait(condition):
        while not condition():
            application.processEvents()
            time.sleep(0.0005)

    def stop():
        practice.toggle_recording()
        wait(lambda: practice.phase is Phase.IDLE)
        application.processEvents()

    def redraw(change):
        return timed(lambda: (change(), application.processEvents()))

    for name, (samples, text) in (("a sentence", (clip("think"), THINK)), ("10 min", passage(10))):
        practice.set_text(text)
        wait(lambda: practice.script and practice.sound.microphone)
        practice.toggle_recording()
        devices.microphone.waiting += np.array_split(samples, 1 + len(samples) // to_samples(10))
        caught_up = []
        wait(lambda: not devices.microphone.waiting)
        practice._worker.run(lambda: True, caught_up.append)
        wait(caught_up.__len__)
        if practice.phase is Phase.RECORDING:
            row(f"Window: Stop to grade on screen, {name}", timed(stop, 1))
        slider = shown.controls.slider
        row(f"Window: a slider step, {name}", redraw(lambda: slider.setValue(slider.value() % 20 + 1)))
        row(f"Window: a zoom step, {name}", redraw(lambda: shown.waveform.zoom(1.05)))
    shown.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ELOCUTE_HOME"] = scratch
        if sys.argv[1:] == ["full"]:
            checkpoint = Path(hf_hub_download(WHISPER.publisher, WHISPER.file, token=False))
            row("Install from a folder", timed(lambda: list(WHISPER.install(checkpoint)), 1))
        loaded = Tutor()
        engine(loaded)
        grammars(loaded)
        command_line(Path(scratch))
        window()
