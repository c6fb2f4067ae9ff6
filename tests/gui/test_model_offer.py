from engine.install import DOWNLOAD_BYTES
from tests.support import THINK, clip


def test_practice_goes_on_through_a_cancelled_and_resumed_download(hub, learner):
    offer, practice = learner.window.offer, learner.practice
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
    assert hub.asked[-1] < DOWNLOAD_BYTES - 500_000
    assert not offer.isVisible()
    assert not learner.window.get_model.isVisible()

    learner.type(THINK)
    learner.record()
    learner.say(clip("think"))
    learner.wait(lambda: practice.progress and practice.progress.reading)
    practice.toggle_recording()
    learner.settle()
    assert (practice.assessment.status, practice.assessment.model) == ("scored", "full")


def test_a_failure_is_explained_and_a_folder_serves_instead(hub, learner, checkpoint):
    offer = learner.window.offer
    hub.status = 503
    offer.download.click()
    learner.wait(lambda: "could not be downloaded" in offer.message.text())
    assert offer.from_folder.isVisible()
    offer.install(checkpoint.parent)
    learner.wait(lambda: learner.practice.model == "full")


def test_not_now_is_remembered_and_can_be_undone(open_app):
    first = open_app()
    first.window.offer.not_now.click()
    first.window.close()
    window = open_app().window
    assert not window.offer.isVisible()
    window.get_model.click()
    assert window.offer.isVisible()
