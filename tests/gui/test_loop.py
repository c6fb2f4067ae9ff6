"""From a mistake to progress, and each kind of exercise, through the real engine."""

from datetime import date, timedelta

import numpy as np
import pytest
from PySide6.QtCore import Qt

from engine.audio.files import read_audio
from engine.coaching.mastery import Mastery
from engine.coaching.material import material_of
from engine.course.activity import Task
from engine.course.sample import SAMPLE_AUDIO
from engine.history.takes import History
from engine.text.pins import without_pins
from tests.history.support import practise_for_weeks
from tests.support import THINK, clip, model_voice


def standing(learner, lesson, exercise):
    return learner.coach.journal.standings.get((lesson, exercise))


def pick_by_ear(learner, tutor):
    """Listens to what the window played."""
    step = learner.coach.run.step
    heard = tutor.recognize(learner.devices.played[-1], tutor.choices(step.choices)).text
    learner.click(learner.page.text.choices.buttons[heard])
    assert "Right!" in learner.page.notice.text()


def test_record_mistake_card_drill_better_take_progress(learner, tutor):
    page, card = learner.page, learner.page.card
    learner.open_exercise("Think or sink", "I think")
    learner.speak(read_audio(SAMPLE_AUDIO))
    assert learner.headline == "In “third”, /θ/ sounded like /s/."
    assert "between your teeth" in card.tip.text()
    assert (card.expected.words.text(), card.heard.title.text()) == ("think, nothing, mouth", "You said /s/")
    assert not standing(learner, "Think or sink", THINK).passed

    learner.click(card.practise)
    assert learner.practice.script.written == "third"
    learner.click(page.controls.listen)
    learner.speak(learner.devices.played[-1])
    assert page.text.badge.grade >= 4
    for _ in range(2):
        learner.click(page.next)
        assert list(page.text.choices.buttons) == ["think", "sink"]
        pick_by_ear(learner, tutor)
    learner.click(page.next)
    learner.speak(model_voice("sink"))
    assert page.notice.text() == "✗ That sounded like “sink”, not “think”."
    learner.speak(model_voice("think"))
    assert learner.coach.passed

    learner.click(page.next)
    learner.speak(read_audio(SAMPLE_AUDIO))
    assert page.outcome.headline.text().startswith("Not yet")
    learner.speak(clip("think"))
    assert page.outcome.headline.text() == "✓ Better! Now /θ/ in “third” is right."
    learner.click(page.outcome.buttons[0])
    assert tutor.score(learner.devices.played[-1], THINK).words[3].phones[0].heard == "S"
    learner.click(page.next)
    assert (page.title.text(), card.isVisible(), learner.coach.passed) == ("Think or sink", False, True)
    assert standing(learner, "Think or sink", THINK).passed

    learner.go_to("Progress")
    progress = learner.window.progress_page
    assert len(progress.overview.takes) == 6
    assert float(progress.level.text().split()[0]) > 5
    progress.takes.chosen.emit(5, 0)
    learner.settle()
    assert card.isVisible()
    assert learner.headline == "In “third”, /θ/ sounded like /s/."


def test_a_well_spoken_wrong_answer_never_passes(learner):
    learner.open_exercise("Quick questions", "bees")
    learner.speak(model_voice("They make milk."))
    assert learner.page.text.badge.grade >= 5
    assert "not the right answer" in learner.page.notice.text()
    assert standing(learner, "Quick questions", "What do bees make?") == (None, False)
    learner.speak(clip("fridge"))
    assert "any of the answers" in learner.page.notice.text()
    learner.speak(model_voice("They make honey."))
    assert standing(learner, "Quick questions", "What do bees make?").passed


def test_a_dialogue_branches_on_what_is_said(learner):
    learner.open_exercise("At the café", "Ordering")
    prompts = []
    for reply in [
        "A cup of tea, please.",
        "It is on Tuesday.",
        "With lemon, please.",
        "No, thank you.",
        "By card, please.",
    ]:
        assert not (found := standing(learner, "At the café", "Ordering a drink")) or not found.passed
        prompts.append(learner.page.text.prompt.text().split()[0])
        learner.speak(model_voice(reply))
        if learner.coach.passed:
            learner.click(learner.page.next)
    assert prompts == ["Hello!", "With", "With", "Would", "How"]
    assert np.array_equal(
        learner.devices.played[-1],
        model_voice("Thank you. Enjoy your drink!")[: len(learner.devices.played[-1])],
    )
    assert standing(learner, "At the café", "Ordering a drink").passed
    learner.click(learner.page.next)
    assert learner.page.title.text() == "Story: the lost keys"


def test_listen_and_repeat_hides_its_text_until_it_is_said(learner):
    learner.open_exercise("First steps", "repeat")
    assert not learner.page.text.sentence.isVisible()
    learner.speak(learner.devices.played[-1])
    assert learner.page.text.sentence.isVisible()
    assert learner.coach.passed


def test_slow_speech_is_longer(learner):
    learner.press("l")
    learner.press("s")
    normal, slow = map(len, learner.devices.played)
    assert slow / normal == pytest.approx(1.55, abs=0.1)


def test_a_dismissed_flag_stays_dismissed_and_does_not_count(learner):
    learner.open_exercise("Think or sink", "I think")
    learner.speak(read_audio(SAMPLE_AUDIO))
    assert learner.page.notice.text() == "To pass, /θ/ must be right."
    for button, passed in (
        (learner.page.card.dismiss, True),
        (learner.page.restore, False),
        (learner.page.card.dismiss, True),
    ):
        learner.click(button)
        assert learner.page.card.isVisible() is not passed
        assert learner.coach.passed == standing(learner, "Think or sink", THINK).passed == passed
    learner.go_to("Progress")
    progress = learner.window.progress_page
    assert [tried.word.text for tried in progress.overview.sounds["TH"].tries] == ["think"]
    progress.takes.chosen.emit(0, 0)
    learner.settle()
    assert (learner.page.text.badge.isVisible(), learner.page.card.isVisible()) == (True, False)


def test_weak_sounds_are_reviewed_and_then_wait(learner, tutor):
    profile, progress = learner.coach.journal.learner, learner.window.progress_page
    practise_for_weeks(profile, tutor)
    learner.go_to("Progress")
    assert [p for p, record in progress.overview.sounds.items() if record.mastery is Mastery.WEAK] == ["TH"]
    learner.click(progress.review)
    steps = learner.coach.run.activity.steps
    *words, paired, sentence = (without_pins(step.line.text) for step in steps if step.task is not Task.PICK)
    assert (words, "th" in paired, sentence) == (["sun", "seat"], True, "We had lunch in the sun.")
    for step in steps:
        if step.task is Task.CONTRAST:
            learner.speak(model_voice(step.line.text))
        learner.click(learner.page.next)
    assert learner.window.page is progress
    assert History(profile).reviews()[0].due == date.today() + timedelta(3)
    assert progress.due.text().startswith("Next review")


def test_first_run_leads_through_one_sentence_to_a_placement(learner, tmp_path):
    learner.speak(model_voice(material_of("en").first_sentence))
    learner.click(learner.page.next)
    learner.open_recording(tmp_path, model_voice(material_of("en").placement))
    assert "Advanced" in learner.page.outcome.headline.text()
    learner.click(learner.page.outcome.buttons[0])
    assert learner.coach.place[0].lesson.level == "advanced"


def test_a_word_is_reached_and_heard_by_keyboard(learner):
    learner.try_sample()
    learner.page.text.sentence.setFocus()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        learner.press(key)
    learner.wait(lambda: len(learner.devices.played) == 2)
    think = learner.practice.assessment.words[1]
    assert len(learner.devices.played[0]) == round((think.end - think.start) * 16_000)


def test_escape_throws_a_take_away_and_arrows_do_not_reach_the_slider(learner):
    learner.record()
    learner.say(clip("think")[:9000])
    for key in (Qt.Key.Key_Escape, *[Qt.Key.Key_Down] * 4):
        learner.press(key)
    assert (learner.practice.attempt, History(learner.coach.journal.learner).rows()) == (None, [])
    assert learner.practice.strictness == 8
