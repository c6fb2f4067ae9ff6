"""The second paper's features: perceptual linear prediction (Hermansky 1990) and two formants."""

import numpy as np

from engine.audio.logmel import FFT_SIZE, frame_spectra, speech_level
from engine.audio.units import RATE, Ints, Samples
from engine.evaluation.statistics import Column

_ORDER = 12
_HERTZ = np.fft.rfftfreq(FFT_SIZE, 1 / RATE)
_BARKS = 6 * np.arcsinh(_HERTZ / 600)
_DISTANCES = _BARKS[:, None] - np.linspace(0.5, _BARKS[-1], 21)
_CRITICAL_BANDS = 10 ** np.minimum(0, np.minimum(_DISTANCES + 0.5, -2.5 * (_DISTANCES - 0.5)))
_EQUAL_LOUDNESS = (_HERTZ**2 / (_HERTZ**2 + 1.6e5)) ** 2 * (_HERTZ**2 + 1.44e6) / (_HERTZ**2 + 9.61e6)
_FORMANT_BAND = _HERTZ <= 5000


def plp_and_formants(samples: Samples, spans: Ints) -> Column:
    """For each phone: 13 cepstra, their change and its acceleration over the thirds; then F1 and F2."""
    spectra = frame_spectra(samples).astype(float)
    spectra = spectra / speech_level(spectra.sum(axis=1)) + 1e-9
    thirds = np.array([[part.mean(axis=0) for part in np.array_split(spectra[a:b], 3)] for a, b in spans])
    predictors, gains = _all_pole(np.cbrt(thirds * _EQUAL_LOUDNESS @ _CRITICAL_BANDS))
    first, middle, last = np.fft.irfft(np.log(gains[..., None] / np.abs(np.fft.rfft(predictors, 64)) ** 2))[
        ..., : _ORDER + 1
    ].transpose(1, 0, 2)
    return np.hstack([middle, last - first, first + last - 2 * middle, _formants(thirds[:, 1])])


def _all_pole(spectra: Column) -> tuple[Column, Column]:
    """The prediction polynomial of each power spectrum, and its error."""
    lags = np.fft.irfft(spectra)[..., : _ORDER + 1]
    toeplitz = lags[..., np.abs(np.arange(_ORDER)[:, None] - np.arange(_ORDER))]
    tail = -np.linalg.solve(toeplitz, lags[..., 1:, None])[..., 0]
    polynomial = np.concatenate([np.ones_like(tail[..., :1]), tail], axis=-1)
    return polynomial, (polynomial * lags).sum(axis=-1)


def _formants(spectra: Column) -> Column:
    found = []
    for polynomial in _all_pole((spectra * (_HERTZ**2 + 50**2))[:, _FORMANT_BAND])[0]:
        poles = np.roots(polynomial)
        hertz = np.sort(np.angle(poles[np.abs(poles) > 0.8]) / np.pi * 5000)
        found.append([*hertz[hertz > 200], 5000, 5000][:2])
    return np.log(found)
