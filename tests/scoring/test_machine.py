"""The paper's scores on an example small enough to work out on paper.

Phone 1 takes frames 0 and 1, a pause frame 2, and phone 2 frames 3 to 9: two phones in 0.1 s.
"""

from math import log

import numpy as np
import pytest

from engine.acoustic.sound import hear
from engine.decode.transcript import align_reading
from engine.scoring.features import LOG_LENGTH, MEASURES, STARTS_WORD, USUAL_FRAMES
from engine.scoring.grade import ScoredPhones, sentence_scores
from engine.scoring.learned import Output
from engine.scoring.machine import BINS, Durations, normalised_durations, posterior_scores, rate_of_speech
from engine.take.model import open_model
from tests.support import THINK, clip

PHONES, SPANS = np.array([1, 2]), np.array([[0, 2], [3, 10]])
POSTERIORS = np.log([[0.25, 0.5, 0.25], [0.75, 0.125, 0.125], [0.98, 0.01, 0.01]] + [[0.1, 0.1, 0.8]] * 7)


def durations():
    probabilities = np.full((3, BINS), 0.001)
    probabilities[1, 2] = 0.2  # 0.4 to 0.6
    probabilities[2, 6:8] = 0.05  # 1.2 to 1.6
    return Durations(np.log(probabilities))


def test_posterior_is_the_mean_of_each_phones_own_frames():
    assert posterior_scores(POSTERIORS, PHONES, SPANS) == pytest.approx([log(0.25), log(0.8)])


def test_rate_is_phones_a_second():
    assert rate_of_speech(SPANS) == 20


def test_duration_is_normalised_by_the_rate():
    assert normalised_durations(SPANS) == pytest.approx([20 * 0.02, 20 * 0.07])
    assert normalised_durations(3 * SPANS) == pytest.approx([0.4, 1.4])
    assert durations().scores(PHONES, SPANS) == pytest.approx([log(0.2), log(0.05)])


def test_a_sentence_weighs_each_phone_equally_whatever_its_length():
    read = ScoredPhones(
        PHONES, SPANS, posterior_scores(POSTERIORS, PHONES, SPANS), np.zeros((2, len(Output)))
    )
    assert sentence_scores(read, durations())[:3] == pytest.approx([log(0.2) / 2, log(0.1), 20])


def test_durations_are_fitted_for_each_phone():
    fitted = Durations.fit(3, np.repeat([1, 2], 500), np.repeat([0.5, 2.1], 500))
    assert np.exp(fitted.log_probabilities).sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert fitted.log_probabilities[1:].argmax(axis=1).tolist() == [2, 10]


def test_the_named_columns_of_a_phones_values_are_where_they_are_said_to_be(english):
    model = open_model(english, "compact")
    sound = hear(model.acoustic, clip("think"))
    transcript = align_reading(sound.posteriors.emissions, english.read(THINK).tokens, english.phones)
    features = model.describer.describe(transcript, sound)
    values, classes = features.values, len(english.phones)
    assert values[:, STARTS_WORD].sum() == len(transcript.words)
    assert USUAL_FRAMES * np.exp(values[:, LOG_LENGTH]) == pytest.approx(np.diff(features.spans).ravel())
    assert values[:, MEASURES.start] == pytest.approx(features.margins.ravel())
    assert values.shape[1] == MEASURES.stop + 4 * classes
    assert values[:, -classes:].sum(axis=1) == pytest.approx(1, abs=0.01)
