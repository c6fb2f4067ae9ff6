"""The front end: 80 log-mel bands every 10 ms, relative to the level of the speech."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.audio.units import HOP, RATE, Floats, Ints, Samples

BANDS = 80
WINDOW = 400
FFT_SIZE = 512
LOUDEST_FRAMES = 10
SILENT_LEVEL = 1e-12
BAND_EDGES = np.geomspace(700 + 60, 700 + 7600, BANDS + 2) - 700  # hertz
_FLOOR = 3e-7
_TAPER = np.hanning(WINDOW).astype(np.float32)
_TAPER /= np.sqrt(np.square(_TAPER).sum() * FFT_SIZE / 2)  # a frame's bands sum to its mean square


@cache
def mel_filters(warp: float = 1.0) -> Floats:
    """Triangular filters, (FFT bins, BANDS). A warp above 1 makes a voice seem smaller."""
    hertz = np.fft.rfftfreq(FFT_SIZE, 1 / RATE)
    knee = 5000 / max(warp, 1)
    heard = np.interp(hertz, [0, knee, RATE / 2], [0, knee * warp, RATE / 2])
    bands = [np.interp(heard, BAND_EDGES[band : band + 3], [0, 1, 0]) for band in range(BANDS)]
    return np.stack(bands, axis=1).astype(np.float32)


def power_spectra(windows: Floats) -> Floats:
    """(frames, WINDOW) samples to (frames, FFT bins) powers."""
    padded = np.zeros((len(windows), FFT_SIZE), np.float32)
    tapered = padded[:, :WINDOW]
    np.subtract(windows, windows.mean(axis=1, keepdims=True), out=tapered)
    tapered *= _TAPER
    spectra = np.fft.rfft(padded, norm="ortho")  # numpy stays in single precision only if it scales
    powers: Floats = np.square(spectra.real) + np.square(spectra.imag)
    return powers * np.float32(FFT_SIZE)


def frame_centres(frames: int) -> Ints:
    """Frame t stands for samples t * HOP to (t + 1) * HOP."""
    return np.arange(frames, dtype=np.int32) * HOP + HOP // 2


def windows_at(samples: Samples, centres: Ints) -> Floats:
    edge = np.zeros(WINDOW // 2, np.float32)
    return sliding_window_view(np.concatenate([edge, samples, edge]), WINDOW)[centres]


def frame_spectra(samples: Samples) -> Floats:
    return power_spectra(windows_at(samples, frame_centres(len(samples) // HOP)))


def mel_power(samples: Samples) -> Floats:
    """(frames, BANDS) powers."""
    return frame_spectra(samples) @ mel_filters()


def speech_level(loudness: Floats) -> float:
    """The power that the loudest tenth of a second reaches: neither silence nor a click moves it."""
    rank = max(0, len(loudness) - LOUDEST_FRAMES)
    return max(float(np.partition(loudness, rank)[rank]), SILENT_LEVEL) if len(loudness) else SILENT_LEVEL


def log_mel(power: Floats, level: float | None = None) -> Floats:
    """The models' input, roughly within ±2. The level defaults to that of `power` itself."""
    level = speech_level(power.sum(axis=1)) if level is None else level
    features: Floats = (np.log(power * np.float32(1 / level) + np.float32(_FLOOR)) + 10) / 3
    return features
