"""Frame-level alignments of training recordings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.acoustic.model import AcousticModel
from engine.acoustic.sound import hear
from engine.audio.units import Floats, Ints
from engine.decode.reading import exact_graph
from engine.decode.transcript import Transcript, transcribe
from engine.decode.viterbi import best_path, frame_states, timed_arcs
from engine.text.phones import PAUSE, PhoneSet
from engine.training.corpus import RIGHT_FROM, Recording
from engine.training.threads import on_two_threads

IGNORED = -100  # PyTorch's target for "no loss here"


@dataclass(frozen=True)
class Alignment:
    states: Ints  # one for each frame
    trusted: NDArray[np.bool_]  # false where the phone was said wrongly, or was only guessed
    words: Ints  # (tokens, 2): first frame, and the frame after the last
    transcript: Transcript

    @property
    def targets(self) -> Ints:
        return np.where(self.trusted, self.states, IGNORED)


Alignments = dict[str, Alignment]


def align(recording: Recording, emissions: Floats, phones: PhoneSet) -> Alignment | None:
    graph = exact_graph(recording.tokens, phones)
    if (path := best_path(graph, emissions)) is None:
        return None
    trusted = np.ones(len(emissions), bool)
    words = np.tile(np.array([len(emissions), 0], np.int32), (len(recording.tokens), 1))
    for _, place, start, end in timed_arcs(graph, path):
        if place is None:
            continue
        words[place.token] = min(words[place.token, 0], start), end
        if recording.ratings:
            marks = recording.ratings["words"][place.token]["phone_scores"][place.position]
            trusted[start:end] = sum(marks) / len(marks) >= RIGHT_FROM
        elif place.word.guessed:
            trusted[start:end] = False
    return Alignment(frame_states(graph, path), trusted, words, transcribe(graph, path, phones))


def align_all(
    recordings: Sequence[Recording], model: AcousticModel, phones: PhoneSet, worst: float = np.inf
) -> Alignments:
    """A recording is left out if its text fits worse than the best states do by `worst` a frame of speech."""

    def aligned(recording: Recording) -> Alignment | None:
        emissions = hear(model, recording.samples).posteriors.emissions
        if not (found := align(recording, emissions, phones)):
            return None
        shortfall = emissions.max(axis=1) - emissions[np.arange(len(emissions)), found.states]
        return found if shortfall.sum() < worst * (found.states != PAUSE).sum() else None

    found = zip(recordings, on_two_threads("align", aligned, recordings), strict=True)
    return {recording.key: alignment for recording, alignment in found if alignment}
