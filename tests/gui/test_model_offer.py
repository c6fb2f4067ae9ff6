from engine.install import WHISPER
from tests.support import THINK, clip


def test_practice_goes_on_through_a_cancelled_and_resumed_download(hub, learner):
    offer, practice = learner.page.offers.model, learner.practice
    assert offer.isVisible()
    assert "82 MB" in offer.message.text()
    assert hub.asked == []

    hub.flowing.clear()
    offer.download.click()
    learner.wait(lambda: offer.progress.value() > 500_000)
    learner.try_sample()
    assert (practice.assessment.status, practice.assessment.model) == ("scored", "compact")

    offer.cancel.click()
    hub.flowing.set()
    offer.download.click()
    learner.wait(lambda: practice.model == "full")
    assert hub.asked[-1] < WHISPER.length - 500_000
    assert not offer.isVisible()
    assert not learner.window.settings_page.get_model.isVisibleTo(learner.window.settings_page)

    learner.type(THINK)
    learner.record()
    learner.say(clip("think"))
    learner.wait(lambda: practice.progress and practice.progress.reading)
    practice.toggle_recording()
    learner.settle()
    assert (practice.assessment.status, practice.assessment.model) == ("scored", "full")


def test_a_failure_is_explained_and_a_folder_serves_instead(hub, learner, checkpoint):
    offer = learner.page.offers.model
    hub.status = 503
    offer.download.click()
    learner.wait(lambda: "could not be downloaded" in offer.message.text())
    assert offer.from_folder.isVisible()
    offer.install(checkpoint.parent)
    learner.wait(lambda: learner.practice.model == "full")


def test_not_now_is_remembered_and_can_be_undone(open_app):
    first = open_app()
    first.page.offers.model.not_now.click()
    first.window.close()
    again = open_app()
    assert not again.page.offers.model.isVisible()
    again.go_to("Settings")
    again.click(again.window.settings_page.get_model)
    assert again.page.offers.model.isVisible()


def test_a_voice_is_offered_when_it_is_first_needed_and_then_speaks(hub, learner, american_voice):
    offer, hub.path = learner.page.offers.voices["en-US"], american_voice
    learner.press("l")
    assert (len(learner.devices.played), offer.isVisible()) == (1, False)  # a built-in sentence needs none

    learner.type("Our parrot whistles at the postman.")
    learner.press("l")
    assert "American voice (64 MB)" in offer.message.text()
    assert (len(learner.devices.played), hub.asked) == (1, [])
    learner.click(offer.download)
    learner.wait(lambda: len(learner.devices.played) == 2)
    assert not offer.isVisible()
    learner.speak(learner.devices.played[1])
    assert learner.page.text.badge.grade >= 5
