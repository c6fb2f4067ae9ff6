"""Histories for the tests, from real results."""

from datetime import UTC, datetime

from engine.audio.files import encode_audio
from engine.history.records import SavedTake
from engine.history.takes import History
from tests.support import model_voice

START = datetime(2026, 9, 7, 16, tzinfo=UTC).timestamp()
DAY = 86_400
# The recording, and a text that asks for θ where it has s.
LISPED = {
    "The cat sleeps on my bed.": "The cat sleeps{TH L IY1 P S} on my bed.",
    "This soup looks good.": "This soup{TH UW1 P} looks good.",
    "Please sit in this seat.": "Please sit{TH IH1 T} in this seat{TH IY1 T}.",
    "We had lunch in the sun.": "We had lunch in the sun{TH AH1 N}.",
}
WELL_READ = [
    "Turn right at the red light.",
    "I need a big red bag.",
    "How high is that hill?",
    "The weather was very warm.",
    "She chose a cheap shirt.",
    "Jack has a yellow jacket.",
]


def saved(tutor, recording, text=None, **fields):
    samples = model_voice(recording)
    fields = {"accent": "en-US", "strictness": tutor.strictness} | fields
    return SavedTake(
        result=tutor.score(samples, text or recording), text=text or recording, **fields
    ), encode_audio(samples)


def practise_for_weeks(profile, tutor):
    readings = [*LISPED.items(), *((text, text) for text in WELL_READ)]
    History(profile).add(
        saved(tutor, *reading, time=START + 2 * day * DAY) for day, reading in enumerate(readings)
    )
