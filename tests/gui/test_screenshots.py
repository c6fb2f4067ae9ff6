"""Each screen against its baseline. Set UPDATE_SCREENSHOTS=1 to write them, then look at each."""

import sys
from dataclasses import replace

import pytest
import soxr

from engine.audio.units import RATE
from engine.coaching.material import material_of
from engine.settings import Settings
from gui.practice.waveform import View
from tests.gui.pictures import TOLERANCE, difference
from tests.history.support import practise_for_weeks
from tests.support import MISREAD, STORY, THINK, clip, model_voice, spoken

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the baselines hold Linux's lettering")


@pytest.fixture(params=["light", "dark"])
def theme(request):
    Settings(theme=request.param, offer_full_model=False).save()
    return request.param


def test_welcome(open_app, check, theme):
    learner = open_app(name=None)
    learner.say(clip("think")[:16_000])
    check(f"first-run-{theme}", learner.window)
    learner.sign_up("Ana", pin="1234")
    learner.click(learner.window.sidebar.learner)
    learner.sign_up("Wei")
    learner.click(learner.window.sidebar.learner)
    learner.click(learner.window.door.names["Ana"])
    check(f"door-{theme}", learner.window)


def test_a_mistake_and_its_drill(theme, learner, check, tmp_path, monkeypatch):
    monkeypatch.setattr("random.choices", lambda words, k: words)
    learner.try_sample()
    check(f"graded-{theme}", learner.window)
    learner.press("p")
    learner.press("n")
    learner.press("2")
    check(f"pick-{theme}", learner.window)
    for _ in range(3):
        learner.press("n")
    learner.open_recording(tmp_path, clip("think"))
    learner.click(learner.page.signal.tabs[View.PITCH])
    check(f"better-{theme}", learner.window)


def test_progress_and_settings(theme, learner, check, tutor):
    practise_for_weeks(learner.coach.journal.learner, tutor)
    learner.go_to("Progress")
    check(f"progress-{theme}", learner.window)
    learner.go_to("Settings")
    check(f"settings-{theme}", learner.window)


def test_dialogue(theme, learner, check, tmp_path):
    learner.open_exercise("At the café", "Ordering")
    check(f"dialogue-{theme}", learner.window)


def test_spanish(open_app, check, tmp_path):
    learner = open_app(name=None)
    learner.sign_up("Tom", accent="es-ES")
    learner.open_exercise("Pero o perro", "El perro")
    learner.open_recording(tmp_path, clip("perro-english"))
    check("spanish", learner.window)


def test_french(learner, check, tmp_path):
    learner.open_exercise("Tu ou tout", "La voiture")
    learner.open_recording(tmp_path, clip("voiture-english"))
    check("french", learner.window)


def test_a_wrong_answer(learner, check, tmp_path):
    learner.open_exercise("Ship or sheep", "swims")
    learner.open_recording(tmp_path, clip("sheep"))
    learner.click(learner.page.signal.tabs[None])
    check("wrong-answer", learner.window)


def test_listen_and_repeat(learner, check):
    learner.open_exercise("First steps", "repeat")
    check("repeat", learner.window)


def test_placement(learner, check, tmp_path):
    learner.click(learner.window.sidebar.find_level)
    learner.open_recording(tmp_path, model_voice(material_of("en").placement))
    check("placement", learner.window)


def test_stress_and_a_narrow_band(learner, check, tmp_path):
    learner.type("Hotel. A fish.")
    narrow = soxr.resample(soxr.resample(spoken(0.8, "fish"), RATE, 8000), 8000, RATE)
    learner.open_recording(tmp_path, spoken("hotel-first", narrow))
    learner.click(learner.page.signal.tabs[View.SPECTRUM])
    learner.page.card.turn_to(learner.practice.assessment.words[0])
    assert learner.practice.assessment.words[0].stress.misplaced
    check("stress", learner.window)


def test_recording(learner, check):
    learner.type(THINK)
    learner.record()
    learner.say(clip("think")[:22_000])
    learner.catch_up()
    check("recording", learner.window)


@pytest.mark.parametrize(("name", "level"), [("gentlest", 1), ("strictest", 20)])
def test_slider_ends(learner, check, tmp_path, name, level):
    learner.type(MISREAD)
    learner.open_recording(tmp_path, spoken("keys", "bed", "fridge"))
    learner.page.controls.slider.setValue(level)
    check(name, learner.window)


def test_the_largest_text_in_the_smallest_window(learner, check):
    learner.go_to("Settings")
    learner.choose(learner.window.settings_page.text_size, "largest")
    learner.choose(learner.window.settings_page.accent, "en-GB")
    learner.go_to("Practise")
    learner.window.resize(1024, 700)
    learner.try_sample()
    assert learner.window.size().toTuple() == (1024, 700)
    check("largest", learner.window)


def test_error(open_app, check):
    learner = open_app(microphones=())
    learner.click(learner.page.controls.record)
    check("error", learner.window)


def test_passage_with_miscues(theme, learner, check, tmp_path):
    learner.type(" ".join(STORY.values()).replace("the bed", "the green bed"))
    learner.open_recording(tmp_path, spoken("keys", 0.4, "bed", 0.3, "um", 0.3, "fridge"))
    check(f"passage-{theme}", learner.window)


def test_one_phone_of_another_colour_is_noticed(theme, learner, qtbot):
    learner.try_sample()
    qtbot.wait(60)
    attempt = learner.practice.attempt
    assert difference(f"graded-{theme}", learner.window) <= TOLERANCE

    words = list(attempt.result.words)
    *others, last = words[3].phones
    words[3] = replace(words[3], phones=(*others, replace(last, flagged_from=attempt.result.strictness + 1)))
    learner.practice.attempt = replace(attempt, result=replace(attempt.result, words=tuple(words)))
    learner.practice.set_dismissed(())
    assert difference(f"graded-{theme}", learner.window) > TOLERANCE
