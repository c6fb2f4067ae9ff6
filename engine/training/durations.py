"""Counts the phone durations in native alignments."""

import numpy as np

from engine.decode.graph import STATES, phone_of
from engine.scoring.machine import Durations, normalised_durations
from engine.text.phones import PAUSE
from engine.training.alignment import Alignment
from engine.training.corpus import Corpus


def fit_durations(corpus: Corpus, alignments: dict[str, Alignment], classes: int) -> Durations:
    phones, normalised = [], []
    for recording in corpus.recordings:
        if recording.native and not recording.withheld and recording.key in alignments:
            states = alignments[recording.key].states
            changes = np.diff(states, prepend=-1) != 0
            starts = np.flatnonzero(changes & ((states == PAUSE) | (states % STATES == 1)))
            spans = np.stack([starts, np.append(starts[1:], len(states))], axis=1).astype(np.int32)
            spoken = states[starts] != PAUSE
            phones.append(phone_of(states[starts[spoken]]))
            normalised.append(normalised_durations(spans[spoken]))
    return Durations.fit(classes, np.concatenate(phones), np.concatenate(normalised))
