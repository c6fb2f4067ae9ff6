"""Spanish and French in the window, where there is no model voice."""

import shutil
from datetime import date

from engine.coaching.mastery import Mastery
from engine.course.activity import Task
from engine.course.files import own_lessons_folder
from engine.history.records import Review
from engine.history.takes import History
from tests.gui.test_teaching import Teacher
from tests.support import PERA, SOUPE, SPEECH, THINK, clip

RECORDED = f"""
title = "Mi voz"
language = "es"
[[exercise]]
kind = "repeat"
text = "{PERA}"
audio = "pera.opus"
[[exercise]]
kind = "repeat"
text = "Hasta mañana."
"""


def test_each_lesson_brings_its_own_language(learner):
    badge, listen = learner.page.text.badge, learner.page.controls.listen
    for lesson, text, name, code in [
        ("Pero o perro", PERA, "pera", "es"),
        ("Tu ou tout", SOUPE, "soupe", "fr"),
        ("Think or sink", THINK, "think", "en"),
    ]:
        learner.open_exercise(lesson, text[:10])
        learner.speak(clip(name))
        assert (learner.practice.assessment.language, learner.coach.passed) == (code, True)
        assert (badge.estimated, listen.isVisible()) == (code != "en", code == "en")


def test_a_mistake_is_drilled_with_nothing_to_listen_to(open_app, tmp_path):
    learner = open_app(name=None)
    learner.sign_up("Tom", accent="es-419")
    learner.type(PERA.replace("pera", "perra"))
    learner.open_recording(tmp_path, clip("pera"))
    card = learner.page.card
    assert (learner.headline, card.compare.text()) == ("In “perra”, /r/ sounded like /ɾ/.", "Your word")
    learner.click(card.compare)
    for key in "ls":
        learner.press(key)
    assert len(learner.devices.played) == 1

    learner.click(card.practise)
    tasks = [step.task for step in learner.coach.run.activity.steps]
    assert Task.CONTRAST in tasks
    assert not {Task.PICK, Task.REPEAT} & set(tasks)
    assert (len(learner.devices.played), learner.page.offers.voice_bar.isVisible()) == (1, False)


def test_only_a_teachers_recording_is_offered(open_app):
    own_lessons_folder().mkdir(parents=True)
    shutil.copy(SPEECH / "pera.opus", own_lessons_folder())
    (own_lessons_folder() / "voz.toml").write_text(RECORDED, encoding="utf-8")
    learner = open_app()
    learner.open_exercise("Mi voz", "1")
    assert learner.coach.run.step.task is Task.REPEAT
    learner.click(learner.page.controls.slow)
    assert len(learner.devices.played[-1]) > 1.3 * len(clip("pera"))
    learner.speak(clip("pera"))
    learner.click(learner.page.next)
    assert (learner.coach.run.step.task, learner.page.controls.listen.isVisible()) == (Task.READ, False)


def test_progress_is_kept_for_each_language(learner):
    history, progress = History(learner.coach.journal.learner), learner.window.progress_page
    history.schedule([Review("u", 1, date(2020, 1, 1), "fr")])
    learner.open_exercise("Pero o perro", "María")
    learner.speak(clip("pera"))
    learner.go_to("Progress")
    assert (progress.heading.text(), "estimate" in progress.basis.text()) == ("Your level in Spanish", True)
    assert ("ɲ" in progress.chart.tiles, progress.overview.due) == (True, [])

    learner.go_to("Settings")
    learner.choose(learner.window.settings_page.accent, "fr-FR")
    learner.go_to("Practise")
    assert learner.coach.place[0].lesson.title == "Premiers pas"
    learner.go_to("Progress")
    assert (progress.heading.text(), progress.level.text()) == ("Your level in French", "–")
    assert {record.mastery for record in progress.overview.sounds.values()} == {Mastery.UNTRIED}
    assert len(progress.overview.due) == 1


def test_a_teachers_pasted_french_makes_a_french_lesson(learner):
    teacher = Teacher(learner)
    teacher.editing.paste(f"{SOUPE}\nJ’aime les oranges.")
    teacher.settle()
    assert (teacher.lesson.language, len(teacher.lesson.exercises)) == ("fr", 2)
    teacher.editing.set_language("es")
    teacher.editing.paste(f"{SOUPE} C'est une bonne idée.")
    teacher.settle()
    assert teacher.lesson.language == "es"
