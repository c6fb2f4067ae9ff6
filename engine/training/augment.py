"""Other rooms, microphones and voices, so that no corpus can be told by its sound."""

from copy import copy
from typing import Self

import numpy as np
from scipy.signal import fftconvolve, lfilter

from engine.audio.logmel import BANDS, FFT_SIZE, mel_filters, power_spectra, windows_at
from engine.audio.units import RATE, Floats, Ints, Samples, from_decibels, to_samples
from engine.training.corpus import Corpus

_HERTZ = np.fft.rfftfreq(FFT_SIZE, 1 / RATE).astype(np.float32)
_RIPPLES = np.cos(np.outer(np.arange(1, 7), np.linspace(0, np.pi, BANDS))) / np.arange(1, 7)[:, None] ** 0.7


class Augmenter:
    def __init__(self, corpus: Corpus, rng: np.random.Generator) -> None:
        self._rng = rng
        self._voices = [r for r in corpus.recordings if not r.withheld]
        white = rng.normal(size=to_samples(30))
        coloured = [lfilter([1], [1, -pole], white).astype(np.float32) for pole in (0, 0.6, 0.9, 0.97, 0.995)]
        self._noises: list[Samples] = [*coloured, *corpus.noises]
        self._white = coloured[0]

    def with_rng(self, rng: np.random.Generator) -> Self:
        """The same sounds for another thread."""
        other = copy(self)
        other._rng = rng
        return other

    def chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    def microphone(self, samples: Samples, centres: Ints, native: bool) -> Floats:
        """Mel powers of the frames centred on `centres`."""
        rng = self._rng
        spectra = power_spectra(windows_at(samples, centres))
        if self.chance(0.2):
            cutoff = rng.uniform(3300, 4000) if self.chance(0.6) else rng.uniform(4000, 7500)
            spectra /= 1 + np.minimum(_HERTZ / np.float32(cutoff), 2) ** int(rng.integers(24, 120))
        if self.chance(0.25):
            spectra *= _HERTZ**4 / (_HERTZ**4 + np.float32(rng.uniform(80, 400) ** 4))
        # The natives are all adults, and half of the learners are children.
        warp = rng.uniform(0.9, 1.25 if native and self.chance(0.4) else 1.1)
        colour = np.exp(rng.normal(0, 0.7, len(_RIPPLES)) @ _RIPPLES)
        power: Floats = spectra @ (mel_filters(round(warp, 2)) * colour.astype(np.float32))
        return power

    def no_speech(self, length: int) -> Samples:
        """Noise, hum, a tone or clicks."""
        rng, sound = self._rng, self._noise(length)
        if self.chance(0.5):
            cycles = np.arange(length) / RATE * np.exp(rng.uniform(np.log(40), np.log(3000)))
            clicks = self.chance(0.4)
            shape = (cycles / 100 % 1 < 0.003) * 10.0 if clicks else np.sin(2 * np.pi * cycles)
            sound = shape.astype(np.float32) + sound * from_decibels(rng.uniform(-80, -10))
        return sound

    def room(self, samples: Samples, drowned: bool = False) -> Samples:
        """A `drowned` voice has other voices or noise about as loud as itself."""
        rng, loudness = self._rng, float(samples.std())
        if drowned:
            rival = self._neighbours(samples) if self.chance(0.75) else self._noise(len(samples))
            samples = samples + rival * loudness * from_decibels(rng.uniform(-3, 3))
        elif self.chance(0.18):
            samples = samples + self._neighbours(samples) * loudness * from_decibels(rng.uniform(-27, -12))
        if self.chance(0.3):
            samples = self._echoing(samples)
        if self.chance(0.55):
            samples = samples + self._noise(len(samples)) * loudness * from_decibels(rng.uniform(-42, -10))
        return samples

    def _neighbours(self, samples: Samples) -> Samples:
        """One to three people at unit power. Some read the same text, at another pitch and pace."""
        rng, voices = self._rng, np.zeros_like(samples)
        for _ in range(rng.choice([1, 1, 2, 3])):
            if self.chance(0.25):
                times = np.arange(0, len(samples) - 1, rng.uniform(1.1, 1.3) ** rng.choice([-1, 1]))
                voice = np.roll(samples[times.astype(int)], to_samples(rng.uniform(-1, 1)))
            else:
                voice = self._voices[rng.integers(len(self._voices))].samples
            voices += self._stretch(voice, len(samples))
        return self._stretch(self._echoing(voices) if self.chance(0.5) else voices, len(samples))

    def _echoing(self, samples: Samples) -> Samples:
        length = to_samples(self._rng.uniform(0.1, 0.6))
        echo = self._stretch(self._white, length) * np.logspace(0, -3, length, dtype=np.float32)
        echo *= self._rng.uniform(0.1, 0.8) / np.linalg.norm(echo)
        wet: Samples = samples + fftconvolve(samples, echo)[: len(samples)]
        return wet

    def _noise(self, length: int) -> Samples:
        return self._stretch(self._noises[self._rng.integers(len(self._noises))], length)

    def _stretch(self, sound: Samples, length: int) -> Samples:
        """A random stretch of `sound`, scaled to unit power."""
        start = self._rng.integers(max(1, len(sound) - length))
        stretch = np.resize(sound[start : start + length], length)
        scaled: Samples = stretch / np.float32(stretch.std() + 1e-6)
        return scaled
