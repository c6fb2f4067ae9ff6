import re

import numpy as np
import pytest
from scipy.signal import lfilter
from scipy.stats import norm

from engine.audio.units import RATE
from engine.evaluation.plp import plp_and_formants
from engine.evaluation.statistics import equal_error, mean, with_interval


def test_an_interval_counts_speakers_and_not_their_sentences():
    speakers = np.arange(40).repeat(50)
    values = np.random.default_rng(0).normal(size=40)[speakers]
    middle, low, high = map(float, re.findall(r"-?[\d.]+", with_interval(mean, speakers, values)))
    assert middle == pytest.approx(values.mean(), abs=0.001)
    assert high - low == pytest.approx(2 * 1.96 * values.std() / np.sqrt(40), rel=0.15)


def test_the_equal_error_of_two_gaussians():
    rng = np.random.default_rng(0)
    wrong = rng.random(50_000) < 0.2
    assert equal_error(rng.normal(size=len(wrong)) - 2 * wrong, wrong) == pytest.approx(
        norm.cdf(-1), abs=0.01
    )


@pytest.mark.parametrize("formants", [(300, 2300), (700, 1200)])
def test_a_vowels_formants(formants):
    vowel = lfilter([1], [1, -0.97], np.arange(RATE // 2) % 160 == 0)
    for hertz in (*formants, 2900, 3800, 4600):
        vowel = lfilter([1], [1, -2 * 0.98 * np.cos(2 * np.pi * hertz / RATE), 0.98**2], vowel)
    features = plp_and_formants(vowel.astype(np.float32), np.array([[10, 40]]))
    assert features.shape == (1, 41)
    assert np.exp(features[0, -2:]) == pytest.approx(formants, rel=0.1)
