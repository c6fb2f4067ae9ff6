import numpy as np

from engine.errors import ElocuteError
from engine.history.profiles import history_path, list_profiles
from engine.history.takes import History
from tests.support import THINK, clip, model_voice


def take(learner):
    learner.type(THINK)
    learner.speak(clip("think"))


def test_a_pin_guards_a_profile_and_nothing_is_left_for_the_next_learner(open_app):
    learner = open_app(name=None)
    window, door = learner.window, learner.window.door
    learner.sign_up("Ana", pin="2468")
    take(learner)
    learner.go_to("Progress")
    learner.click(window.sidebar.learner)
    assert (learner.practice.attempt, window.progress_page.overview.takes) == (None, [])

    learner.sign_up(" ana ")
    assert "already called" in window.banner.message.text()
    learner.click(window.first_run.back)
    learner.click(door.names["Ana"])
    for pin, page in (("", door), ("1357", door), ("2468", learner.page)):
        door.pin.entry.setText(pin)
        learner.press("\r")
        assert window.page is page
    assert b"2468" not in history_path().read_bytes()[:20_000]


def test_a_learner_comes_back_to_their_next_exercise(open_app):
    first = open_app()
    first.open_exercise("Think or sink", "I think")
    first.speak(clip("think"))
    first.window.close()
    again = open_app()
    assert again.page.title.text() == "Think or sink"
    assert again.window.sidebar.tree.currentItem().parent().text(1) == "1/11"


def test_nothing_is_kept_of_a_guest_or_of_the_sample(open_app):
    learner = open_app()
    learner.try_sample()
    learner.speak(clip("think"))
    learner.click(learner.window.sidebar.learner)
    learner.click(learner.window.door.guest)
    take(learner)
    assert learner.page.text.badge.grade >= 5
    assert [[row.grade for row in History(each).rows()] for each in list_profiles()] == [[6]]  # her own try


def test_export_delete_and_import(learner, tmp_path):
    settings, file = learner.window.settings_page, tmp_path / "Ana.elocute-takes"
    take(learner)
    learner.go_to("Settings")
    settings.export_to(file)
    learner.click(settings.delete)
    learner.agree()
    assert list_profiles() == []
    learner.sign_up("Ana B")
    for added in (1, 0):
        settings.import_from(file)
        learner.settle()
        learner.agree()
        assert learner.window.banner.message.text() == f"New takes added: {added}."


def test_a_take_that_cannot_be_saved_is_saved_later(learner, monkeypatch):
    def full(*_):
        raise ElocuteError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(History, "add", full)
        take(learner)
    assert "The disk is full. This take is not saved yet." in learner.window.banner.message.text()
    learner.window.close()
    assert len(History(list_profiles()[0]).rows()) == 1


def test_a_damaged_history_is_named_and_left_alone_while_a_guest_practises(open_app, home):
    home.mkdir()
    history_path().write_bytes(b"not a database" * 100)
    learner = open_app(name=None)
    assert "history.sqlite cannot be read" in learner.window.banner.message.text()
    learner.click(learner.window.first_run.back)
    learner.click(learner.window.door.guest)
    learner.try_sample()
    assert learner.page.text.badge.grade
    assert history_path().read_bytes() == b"not a database" * 100


def test_the_learners_accent_sets_the_ipa_tips_and_voice(open_app):
    learner = open_app(name=None)
    learner.sign_up("Ana", accent="en-GB")
    learner.open_exercise("Think or sink", "The weather")
    british = learner.page.text.sentence.places.placed[1].cell.sounds
    learner.press("l")
    learner.go_to("Settings")
    learner.choose(learner.window.settings_page.accent, "en-US")
    learner.go_to("Practise")
    learner.press("l")
    assert (british, learner.page.text.sentence.places.placed[1].cell.sounds) == (
        (("w", "e", "ð", "ə"),),
        (("w", "ɛ", "ð", "ɚ"),),
    )
    for heard, accent in zip(learner.devices.played, ("en-GB", "en-US"), strict=True):
        assert np.array_equal(heard, model_voice(learner.practice.script.written, accent))
