"""Counts the phone durations in native alignments."""

import numpy as np

from engine.scoring.machine import Durations, normalised_durations
from engine.text.phones import PhoneSet
from engine.training.alignment import Alignment
from engine.training.corpus import Corpus


def fit_durations(corpus: Corpus, alignments: dict[str, Alignment], phones: PhoneSet) -> Durations:
    natives = [r.key for r in corpus.recordings if r.native and not r.withheld and r.key in alignments]
    transcripts = [alignments[key].transcript for key in natives]
    return Durations.fit(
        len(phones),
        np.concatenate([transcript.numbers(phones) for transcript in transcripts]),
        np.concatenate([normalised_durations(transcript.spans) for transcript in transcripts]),
    )
