"""The tune of a reading, and the model's tune brought to the learner's timing."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from engine.assessment import Assessment, WordResult
from engine.audio.pitch import best_pitches, pitch_fits
from engine.audio.units import FRAME_RATE, Samples, to_frames
from engine.text.phones import PhoneSet
from engine.text.script import Span

_VOICED = ("vowel", "sonorant")
_CLEAR = 0.5  # of the voice's usual clarity
_SMOOTHING = 7  # frames
_LARGEST_STEP = 3  # semitones in a frame; more is an error of the tracker


class Melody(NamedTuple):
    times: NDArray[np.float64]
    semitones: NDArray[np.float64]  # from the speaker's middle; NaN where there is no voice


def melody(samples: Samples, result: Assessment, phones: PhoneSet) -> Melody:
    fits = np.pad(pitch_fits(samples), ((_SMOOTHING // 2, _SMOOTHING // 2), (0, 0)))
    fits = sliding_window_view(fits, _SMOOTHING, axis=0) @ np.hanning(_SMOOTHING + 2)[1:-1].astype(np.float32)
    voiced = np.zeros(len(fits), bool)
    for phone in (phone for word in result.words for phone in word.phones):
        if phone.start is not None and phone.end and phones.kinds[phones.number(phone.phone)] in _VOICED:
            voiced[to_frames(phone.start) : to_frames(phone.end)] = True
    semitones = np.full(len(fits), np.nan)
    if voiced.any():
        heights, clarity, _ = best_pitches(fits[voiced])
        semitones[voiced] = np.where(clarity > _CLEAR * np.median(clarity), heights, np.nan)
        # The mean of three also leaves a gap where a neighbour has no voice.
        around = sliding_window_view(np.pad(semitones, 1, mode="edge"), 3)
        semitones = np.where(np.ptp(around, axis=1) > _LARGEST_STEP, np.nan, around.mean(axis=1))
    return Melody((np.arange(len(fits)) + 0.5) / FRAME_RATE, semitones)


def in_time_with(model: Melody, models: Assessment, learners: Assessment) -> Melody:
    """Phone by phone where both said the same number, and otherwise word by word."""
    theirs = _by_span(learners)
    times = np.full(len(model.times), np.nan)
    for span, words in _by_span(models).items():
        if span in theirs:
            source, target = _edges(words), _edges(theirs[span])
            if len(source) != len(target):
                source, target = [source[0], source[-1]], [target[0], target[-1]]
            inside = slice(to_frames(source[0]), to_frames(source[-1]))
            times[inside] = np.interp(model.times[inside], source, target)
    return Melody(times, np.where(np.isnan(times), np.nan, model.semitones))


def _by_span(result: Assessment) -> dict[Span | None, list[WordResult]]:
    words = defaultdict(list)
    for word in result.words:
        if not word.miscue:
            words[word.span].append(word)
    return words


def _edges(words: list[WordResult]) -> list[float]:
    return [*(phone.start or 0 for word in words for phone in word.phones), words[-1].end or 0]
