import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.audio.pitch import LOWEST_HERTZ, best_pitches, pitch_fits
from engine.audio.units import HOP, RATE


def voice(hertz, lowest_harmonic=1):
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return sum(np.sin(k * phase + k * k) / k for k in range(lowest_harmonic, 12)).astype(np.float32)


@given(st.floats(80, 480), st.integers(1, 2))
def test_any_voice_even_without_its_fundamental(hertz, lowest_harmonic):
    *_, middle = best_pitches(
        pitch_fits(voice(np.full(RATE // 4, hertz), lowest_harmonic if hertz < 250 else 1))
    )
    assert middle == pytest.approx(12 * np.log2(hertz / LOWEST_HERTZ), abs=0.6)


def test_a_rise_is_followed_and_noise_is_unvoiced():
    pitch, voiced, _ = best_pitches(pitch_fits(voice(np.geomspace(120, 240, RATE))))
    assert pitch[5:-5] == pytest.approx(np.linspace(-6, 6, len(pitch))[5:-5] + pitch.mean(), abs=0.7)
    _, unvoiced, _ = best_pitches(pitch_fits(np.random.default_rng(0).normal(size=RATE).astype(np.float32)))
    assert unvoiced.max() < voiced[5:-5].min()


@given(st.integers(HOP, 20 * HOP))
def test_one_finite_row_for_each_frame(length):
    fits = pitch_fits(np.zeros(length, np.float32))
    assert len(fits) == length // HOP
    assert np.isfinite(fits).all()
