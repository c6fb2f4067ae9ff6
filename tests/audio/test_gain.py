import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.audio.gain import GainControl
from engine.audio.units import to_samples
from engine.take.recorder import Recorder
from tests.support import STORY, THINK, clip, room, spoken


def record(tutor, text, samples, gain):
    recorder = Recorder(tutor.start(text), gain)
    for block in np.array_split(samples, 40):
        recorder.feed(block)
    return recorder.finish()


@given(st.lists(st.floats(1e-3, 1.5), min_size=1, max_size=6))
def test_gain_is_steady_within_a_sentence_and_never_clips(volumes):
    control = GainControl()
    for volume in volumes:
        sentence = clip("think") * np.float32(volume)
        levelled = control.level(sentence, has_speech=True)
        assert np.abs(levelled).max() < 1
        assert np.allclose(levelled, sentence * (levelled.max() / sentence.max()), atol=1e-6)


def test_quiet_and_loud_readers_end_up_equally_loud():
    peaks = []
    for volume in (0.05, 1.5):
        control = GainControl()
        peaks.append([control.level(clip("think") * volume, True).max() for _ in range(5)][-1])
    assert peaks[0] == pytest.approx(peaks[1], rel=0.05)


def test_silence_does_not_raise_the_gain(tutor):
    control = GainControl(2)
    result, levelled = record(tutor, THINK, room(3), control)
    assert (result.status, control.gain) == ("no_speech", 2)
    assert np.array_equal(levelled, 2 * room(3))


def test_gain_is_updated_between_the_sentences_of_a_passage(tutor):
    raw = 0.05 * spoken("keys", 0.6, "bed", 0.6, "fridge", 1.0)
    result, levelled = record(tutor, " ".join(STORY.values()), raw, GainControl())
    gains = []
    for sentence in result.sentences:
        inside = slice(to_samples(sentence.start), to_samples(sentence.end))
        gains.append(levelled[inside].max() / raw[inside].max())
        assert np.allclose(levelled[inside], gains[-1] * raw[inside], atol=1e-6)
    assert gains[0] == pytest.approx(1)
    assert 2 * gains[0] < gains[1] < gains[2]
