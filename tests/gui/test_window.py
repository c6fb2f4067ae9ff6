import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from engine.audio.units import to_samples
from engine.settings import Settings
from engine.take.take import Take
from gui.practice import Phase
from gui.tiers import BOTTOM, PHONES_TOP
from tests.support import MISREAD, SPEECH, THINK, clip, room, spoken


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
    qtbot.keyClick(learner.window, Qt.Key.Key_Space)
    assert learner.window.controls.record.text() == "Stop"
    learner.say(spoken("think", 1.5))
    learner.settle()
    assert learner.window.badge.grade >= 5
    assert [word.text for word in learner.window.waveform.tiers.words] == THINK[:-1].split()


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
    learner.window.controls.listen.click()
    learner.wait(lambda: learner.practice.sound.playing)
    learner.say(clip("orange")[:8000])
    learner.record()
    assert not learner.practice.sound.playing
    learner.window.controls.record.click()
    learner.settle()
    assert len(learner.practice.samples) == 0


def test_the_slider_recolours_without_scoring_and_is_remembered(open_app, monkeypatch):
    learner = open_app()
    learner.type(MISREAD)
    learner.record()
    learner.say(spoken("keys", "bed", "fridge", 1.5))
    learner.settle()
    monkeypatch.delattr(Take, "finish")
    pictures = []
    for level in (1, 20):
        learner.window.controls.slider.setValue(level)
        pictures.append(
            [view.grab().toImage() for view in (learner.window.sentence, learner.window.waveform)]
        )
    assert all(gentle != strict for gentle, strict in zip(*pictures, strict=True))
    learner.window.close()
    assert open_app().window.controls.slider.value() == 20


def test_clicking_a_phone_or_a_word_plays_just_that(learner, qtbot):
    learner.try_sample()
    qtbot.wait(50)
    window, word = learner.window, learner.practice.assessment.words[1]
    phone, placed = word.phones[0], window.sentence.places.placed[1]

    def on_waveform(height) -> QPoint:
        return window.waveform.mapFromScene(
            window.waveform.getViewBox().mapViewToScene(QPointF(phone.start + 0.03, height))
        )

    clicks = [
        (window.sentence, window.sentence.places.sounds(placed)[0][1].center().toPoint(), phone),
        (window.sentence, window.sentence.places.word_box(placed).center().toPoint(), word),
        (window.waveform.viewport(), on_waveform(PHONES_TOP - 0.2), phone),
        (window.waveform.viewport(), on_waveform(BOTTOM + 0.2), word),
    ]
    for widget, point, part in clicks:
        learner.devices.played.clear()
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        learner.wait(lambda: learner.devices.played)
        assert np.array_equal(
            learner.devices.played[0], learner.practice.samples[to_samples(part.start) : to_samples(part.end)]
        )
    learner.wait(window.waveform.play_head.isVisible)


def test_zoom(learner):
    learner.try_sample()
    waveform = learner.window.waveform
    whole = waveform.viewRect().width()
    waveform.zoom(2)
    assert waveform.viewRect().width() == pytest.approx(whole / 2)
    waveform.fit()
    assert waveform.viewRect().width() == pytest.approx(whole)


def test_an_unreadable_drop_keeps_the_last_result(learner, tmp_path):
    learner.type(THINK)
    drop(learner, SPEECH / "think.opus")
    grade = learner.window.badge.grade
    (tmp_path / "<b>notes.wav").write_text("notes")
    drop(learner, tmp_path / "<b>notes.wav")
    assert "<b>notes.wav" in learner.window.notice.text()
    assert learner.window.notice.textFormat() is Qt.TextFormat.PlainText
    assert learner.window.badge.grade == grade >= 5


def test_the_wrong_sentence_gets_advice_and_can_be_heard(learner):
    drop(learner, SPEECH / "fridge.opus")
    assert "did not sound like this text" in learner.window.notice.text()
    assert learner.window.badge.grade is None
    assert learner.window.controls.listen.isEnabled()


def test_unreadable_text_cannot_be_recorded(learner):
    learner.type("你好")
    learner.window.controls.record.click()
    learner.settle()
    assert "cannot be read as English" in learner.window.notice.text()


def test_a_muted_microphone(learner):
    learner.record()
    learner.say(np.zeros(to_samples(13), np.float32))
    learner.settle()
    assert "muted" in learner.window.notice.text()


def test_unplugging_keeps_the_take_and_plugging_in_works(learner):
    learner.type(THINK)
    learner.record()
    learner.say(clip("think"))
    learner.devices.microphone.alive = False
    learner.settle()
    assert "microphone stopped" in learner.window.notice.text()
    assert learner.window.badge.grade >= 5
    learner.record()
    assert learner.devices.microphone.alive


def test_lost_sound_is_reported(learner):
    learner.type(THINK)
    learner.record()
    learner.devices.microphone.overflows += 1
    learner.say(spoken("think", 1.5))
    learner.settle()
    assert "some sound was lost" in learner.window.notice.text()


def test_without_a_microphone_files_are_still_graded(open_app):
    learner = open_app(microphones=())
    assert "No microphone" in learner.window.notice.text()
    learner.try_sample()
    assert learner.window.notice.text() == "In “third”, /θ/ sounded like /s/."


def test_gain_is_remembered_for_each_microphone(open_app):
    learner = open_app()
    learner.practice.choose_microphone("Webcam")
    learner.type(THINK)
    learner.record()
    learner.say(0.05 * spoken("think", 1.5))
    learner.settle()
    learner.window.close()
    again = open_app()
    assert (again.window.controls.microphones.currentText(), again.practice.gain) == (
        "Webcam",
        Settings.load().gains["Webcam"],
    )
    assert again.practice.gain > 2
    again.practice.choose_microphone("Headset")
    again.settle()
    assert again.practice.gain == 1


def test_the_microphone_is_closed_while_the_window_is_behind_another(learner):
    learner.practice.set_active(False)
    learner.wait(lambda: learner.devices.microphone.closed)
    assert len(learner.practice.sound.pre_roll) == 0


def test_scoring_runs_off_the_windows_thread_and_a_late_answer_is_dropped(learner, monkeypatch):
    release, finish = threading.Event(), Take.finish
    monkeypatch.setattr(Take, "finish", lambda *arguments: release.wait(30) and finish(*arguments))
    learner.window.try_sample.click()
    assert learner.practice.phase is Phase.SCORING
    learner.window.sidebar.choose_next()
    release.set()
    learner.settle()
    assert (learner.practice.script.written, learner.window.badge.grade) == ("Good morning.", None)


def test_teachers_lessons_are_listed_and_a_broken_one_is_named(open_app, home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "<i>Mine.txt").write_text("Hello there.")
    (home / "lessons" / "broken.toml").write_text("title =")
    learner = open_app()
    tree = learner.window.sidebar.tree
    assert tree.topLevelItem(tree.topLevelItemCount() - 1).text(0) == "<i>Mine"
    assert "broken.toml" in learner.window.notice.text()


def test_closing_in_mid_recording_releases_the_microphone(learner):
    learner.record()
    learner.say(room(0.5))
    learner.window.close()
    assert learner.devices.microphone.closed
