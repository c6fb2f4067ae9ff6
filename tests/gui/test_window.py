import gc
import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from engine.audio.units import RATE, to_samples
from engine.history.takes import History
from engine.settings import Settings
from engine.take.take import Take
from gui.models.practice import Phase
from gui.practice.tiers import BOTTOM, PHONES_TOP
from tests.support import MISREAD, SPEECH, THINK, clip, spoken


def drop(learner, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    event = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    learner.window.dropEvent(event)
    learner.settle()


def test_space_records_and_the_take_ends_by_itself(learner, qtbot):
    learner.type(THINK)
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    assert learner.page.controls.record.text() == "Stop"
    learner.say(spoken("think", 1.5))
    learner.settle()
    assert learner.page.text.badge.grade >= 5
    assert [word.text for word in learner.page.signal.waveform.tiers.words] == THINK[:-1].split()


def test_the_pre_roll_keeps_speech_that_began_before_the_press(learner):
    learner.type(THINK)
    early, rest = np.split(spoken(1.0, "think", 1.5), [to_samples(1.4)])
    learner.say(early)
    learner.record()
    learner.say(rest)
    learner.settle()
    first = learner.practice.assessment.words[0]
    assert first.miscue is None
    assert 0 < first.start < 0.2


def test_playback_stops_for_a_take_and_stays_out_of_it(learner):
    learner.try_sample()
    learner.page.controls.play_back.click()
    learner.wait(learner.page.signal.waveform.play_head.isVisible)
    learner.say(clip("orange")[:8000])
    learner.record()
    assert not learner.page.signal.waveform.play_head.isVisible()
    learner.page.controls.record.click()
    learner.settle()
    assert len(learner.practice.attempt.samples) == 0


def test_the_slider_recolours_without_scoring_and_is_remembered(open_app, monkeypatch):
    learner = open_app()
    learner.type(MISREAD)
    learner.record()
    learner.say(spoken("keys", "bed", "fridge", 1.5))
    learner.settle()
    monkeypatch.delattr(Take, "finish")
    pictures = []
    for level in (1, 20):
        learner.page.controls.slider.setValue(level)
        pictures.append(
            [view.grab().toImage() for view in (learner.page.text.sentence, learner.page.signal.waveform)]
        )
    assert all(gentle != strict for gentle, strict in zip(*pictures, strict=True))
    learner.window.close()
    assert open_app().page.controls.slider.value() == 20


def test_a_click_plays_a_phone_or_else_the_learners_word_and_then_the_models(learner, qtbot):
    learner.try_sample()
    qtbot.wait(50)
    sentence, waveform, word = (
        learner.page.text.sentence,
        learner.page.signal.waveform,
        learner.practice.assessment.words[1],
    )
    phone, placed = word.phones[0], sentence.places.placed[1]

    def on_waveform(height) -> QPoint:
        return waveform.mapFromScene(
            waveform.getViewBox().mapViewToScene(QPointF(phone.start + 0.03, height))
        )

    clicks = [
        (sentence, sentence.places.sounds(placed)[0][1].center().toPoint(), phone),
        (sentence, sentence.places.word_box(placed).center().toPoint(), word),
        (waveform.viewport(), on_waveform(PHONES_TOP - 0.2), phone),
        (waveform.viewport(), on_waveform(BOTTOM + 0.2), word),
    ]
    for widget, point, part in clicks:
        learner.devices.played.clear()
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        learner.wait(lambda: learner.devices.played)
        assert np.array_equal(
            learner.devices.played[0],
            learner.practice.attempt.samples[to_samples(part.start) : to_samples(part.end)],
        )
    learner.wait(waveform.play_head.isVisible)
    learner.wait(lambda: len(learner.devices.played) == 2)  # the model's word follows
    assert 0.1 < len(learner.devices.played[1]) / RATE < 0.6


def test_zoom(learner):
    learner.try_sample()
    waveform = learner.page.signal.waveform
    whole = waveform.viewRect().width()
    waveform.zoom(2)
    assert waveform.viewRect().width() == pytest.approx(whole / 2)
    waveform.fit()
    assert waveform.viewRect().width() == pytest.approx(whole)


def test_an_unreadable_drop_keeps_the_last_result(learner, tmp_path):
    learner.type(THINK)
    drop(learner, SPEECH / "think.opus")
    grade = learner.page.text.badge.grade
    (tmp_path / "<b>notes.wav").write_text("notes")
    drop(learner, tmp_path / "<b>notes.wav")
    assert "<b>notes.wav" in learner.page.notice.text()
    assert learner.page.notice.textFormat() is Qt.TextFormat.PlainText
    assert learner.page.text.badge.grade == grade >= 5


def test_the_wrong_sentence_gets_advice_and_can_be_heard(learner):
    drop(learner, SPEECH / "fridge.opus")
    assert "did not sound like this text" in learner.page.notice.text()
    assert learner.page.text.badge.grade is None
    assert learner.page.controls.play_back.isEnabled()


def test_unreadable_text_cannot_be_recorded(learner):
    learner.type("你好")
    assert not learner.page.controls.record.isEnabled()
    assert "cannot be read as English" in learner.page.notice.text()


def test_a_muted_microphone(learner):
    learner.record()
    learner.say(np.zeros(to_samples(13), np.float32))
    learner.settle()
    assert "muted" in learner.page.notice.text()


def test_unplugging_keeps_the_take_and_plugging_in_works(learner):
    learner.type(THINK)
    learner.record()
    learner.say(clip("think"))
    learner.devices.microphone.alive = False
    learner.settle()
    assert "microphone stopped" in learner.page.notice.text()
    assert learner.page.text.badge.grade >= 5
    learner.record()
    assert learner.devices.microphone.alive


def test_lost_sound_is_reported(learner):
    learner.type(THINK)
    learner.record()
    learner.devices.microphone.overflows += 1
    learner.say(spoken("think", 1.5))
    learner.settle()
    assert "some sound was lost" in learner.page.notice.text()


def test_without_a_microphone_files_are_still_graded(open_app):
    learner = open_app(microphones=())
    assert "No microphone" in learner.page.notice.text()
    learner.try_sample()
    assert learner.headline == "In “third”, /θ/ sounded like /s/."


def test_gain_is_remembered_for_each_microphone(open_app):
    learner = open_app()
    learner.practice.sound.choose_microphone("Webcam")
    learner.type(THINK)
    learner.record()
    learner.say(0.05 * spoken("think", 1.5))
    learner.settle()
    learner.window.close()
    again = open_app()
    assert (again.window.settings_page.microphones.currentText(), again.practice.gain) == (
        "Webcam",
        Settings.load().gains["Webcam"],
    )
    assert again.practice.gain > 2
    again.practice.sound.choose_microphone("Headset")
    again.settle()
    assert again.practice.gain == 1


def test_the_microphone_is_closed_on_a_page_that_does_not_use_it(learner):
    learner.go_to("Progress")
    learner.wait(lambda: learner.devices.microphone.closed)
    assert len(learner.practice.sound.pre_roll) == 0


def test_scoring_runs_off_the_windows_thread_and_a_late_answer_is_dropped(learner, monkeypatch):
    release, finish = threading.Event(), Take.finish
    monkeypatch.setattr(Take, "finish", lambda *arguments: release.wait(30) and finish(*arguments))
    learner.page.try_sample.click()
    assert learner.practice.phase is Phase.SCORING
    learner.coach.read_own("Good morning.")
    release.set()
    learner.settle()
    assert (learner.practice.script.written, learner.page.text.badge.grade) == ("Good morning.", None)


def test_teachers_lessons_are_listed_and_a_broken_one_is_named(open_app, home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "<i>Mine.txt").write_text("Hello there.")
    (home / "lessons" / "broken.toml").write_text("title =")
    learner = open_app()
    tree = learner.window.sidebar.tree
    assert tree.lessons[0].text(0) == "<i>Mine"
    assert "broken.toml" in learner.window.banner.message.text()


def test_closing_in_mid_recording_keeps_the_take_and_releases_the_microphone(learner):
    learner.type(THINK)
    learner.record()
    learner.say(clip("think"))
    learner.window.close()
    assert [row.text for row in History(learner.coach.journal.learner).rows() if row.grade >= 5] == [THINK]
    assert learner.devices.microphone.closed


def test_two_hundred_rounds_of_recording_and_playing_leave_nothing_behind(open_app):
    learner = open_app()
    learner.type("A fish.")

    def rounds(count):
        for _ in range(count):
            learner.page.controls.record.click()
            learner.practice.sound.arrived.emit(clip("fish"))
            learner.page.controls.record.click()
            learner.catch_up()
            learner.page.controls.play_back.click()
        learner.settle()
        heard = len(learner.devices.played)
        learner.devices.played.clear()
        gc.collect()
        return heard, threading.active_count(), len(QApplication.allWidgets()), len(gc.get_objects())

    _, *before = rounds(20)
    heard, *after = rounds(200)
    assert heard == 200
    assert after == pytest.approx(before, rel=0.01)


def test_diagnostics_hold_the_log_but_nothing_of_the_learner(learner, home):
    learner.type(THINK)
    learner.speak(clip("think"))
    (home / "elocute.log").write_text(f"ERROR in {home / 'lessons'}")
    learner.go_to("Settings")
    learner.click(learner.window.settings_page.diagnostics)
    report = QApplication.clipboard().text()
    assert all(fact in report for fact in ("Elocute 0.", "microphone: Headset", "ERROR in …"))
    assert not any(private in report for private in ("Ana", "third", str(home)))


def test_a_data_folder_that_cannot_be_written_still_lets_a_guest_practise(open_app, home):
    home.write_text("a file in the folder's place")
    learner = open_app()
    assert "cannot be written" in learner.window.banner.message.text()
    learner.click(learner.window.first_run.back)
    learner.click(learner.window.door.guest)
    learner.try_sample()
    assert learner.page.text.badge.grade
