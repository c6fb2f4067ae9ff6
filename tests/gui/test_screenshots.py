"""The window against its baselines. Set UPDATE_SCREENSHOTS=1 to write them, then look at each."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr
from PySide6.QtGui import QImage

from engine.audio.units import RATE
from gui.theme import DARK
from tests.support import MISREAD, STORY, THINK, clip, spoken

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the baselines hold Linux's lettering")

BASELINES = Path(__file__).parent / "baselines"
TILE = 20  # pixels
TOLERANCE = 6  # of 255, in any tile's mean colour: softer lettering passes, a recoloured phone does not


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(float)


def difference(name, window):
    expected, actual = (pixels(QImage(str(BASELINES / f"{name}.png"))), pixels(window.grab().toImage()))
    assert actual.shape == expected.shape
    tiles = (actual - expected).reshape(len(actual) // TILE, TILE, -1, TILE, 3)
    return np.abs(tiles.mean(axis=(1, 3))).max()


@pytest.fixture
def check(qtbot, tmp_path):
    def compare(name, window):
        window.controls.record.setFocus()
        qtbot.wait(60)
        folder = BASELINES if os.environ.get("UPDATE_SCREENSHOTS") else tmp_path
        window.grab().save(str(folder / f"{name}.png"))
        assert difference(name, window) <= TOLERANCE, f"the window is now as in {folder / name}.png"

    return compare


def open_recording(learner, folder, samples):
    """From a file, since where a live take stops depends on the threads' timing."""
    soundfile.write(folder / "take.wav", samples, RATE)
    learner.practice.open_audio(folder / "take.wav")
    learner.settle()


@pytest.fixture
def learner(open_app):
    learner = open_app()
    learner.window.offer.not_now.click()
    return learner


def test_first_run(open_app, check):
    check("empty", open_app().window)


def test_stress_and_a_narrow_band(learner, check, tmp_path):
    learner.type("Hotel. A fish.")
    narrow = soxr.resample(soxr.resample(spoken(0.8, "fish"), RATE, 8000), 8000, RATE)
    open_recording(learner, tmp_path, spoken("hotel-first", narrow))
    assert learner.practice.assessment.words[0].stress.misplaced
    check("stress", learner.window)


def test_recording(learner, check):
    learner.type(THINK)
    learner.record()
    learner.say(clip("think")[:22_000])
    learner.catch_up()
    check("recording", learner.window)


def test_graded(learner, check):
    learner.try_sample()
    check("graded", learner.window)


@pytest.mark.parametrize(("name", "level"), [("gentlest", 1), ("strictest", 20)])
def test_slider_ends(learner, check, tmp_path, name, level):
    learner.type(MISREAD)
    open_recording(learner, tmp_path, spoken("keys", "bed", "fridge"))
    learner.window.controls.slider.setValue(level)
    check(name, learner.window)


def test_error(open_app, check):
    learner = open_app(microphones=())
    learner.window.controls.record.click()
    learner.settle()
    check("error", learner.window)


def test_passage_with_miscues_in_the_dark(open_app, check, tmp_path):
    learner = open_app(theme=DARK)
    learner.type(" ".join(STORY.values()).replace("the bed", "the green bed"))
    open_recording(learner, tmp_path, spoken("keys", 0.4, "bed", 0.3, "um", 0.3, "fridge"))
    check("passage-dark", learner.window)


def test_one_phone_of_another_colour_is_noticed(learner, qtbot):
    learner.try_sample()
    qtbot.wait(60)
    result = learner.practice.assessment
    assert difference("graded", learner.window) <= TOLERANCE

    words = list(result.words)
    *others, last = words[3].phones
    words[3] = replace(words[3], phones=(*others, replace(last, flagged_from=result.strictness + 1)))
    learner.practice.assessment = replace(result, words=tuple(words))
    learner.practice.samples = learner.practice.samples.copy()
    learner.practice.changed.emit()
    assert difference("graded", learner.window) > TOLERANCE
