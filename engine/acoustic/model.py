"""The acoustic models at run time."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.acoustic.runtime import open_network
from engine.acoustic.whisper import COARSE_STEP, MOST_FRAMES, Whisper
from engine.audio.quality import near_sound
from engine.audio.units import Floats
from engine.decode.graph import STATES, phone_of, state_count, states_of
from engine.text.phones import PhoneSet

ENCODER_FILE, PRIORS_FILE = "encoder.onnx", "priors.npy"
STEP = 2  # frames in one step of the network
FRAMES_BEHIND, FRAMES_AHEAD = 102, 22  # all that a frame's compact posteriors depend on

_ANY_VOWEL_COST = 1.0


@dataclass(frozen=True)
class Posteriors:
    """One row for each frame."""

    emissions: Floats  # HMM state scores, for the search
    phones: Floats  # log P(phone | frame), learnt from natives and learners
    native: Floats  # log P(phone | frame), learnt from natives alone
    drowned: Floats  # log odds that other voices or noise are as loud as the reader
    embedding: Floats  # no columns from the compact model


class AcousticModel:
    _any_speech_cost = 2.3  # of a frame of speech outside the text, against the best phone for it

    def __init__(self, folder: Path, phones: PhoneSet) -> None:
        self._network = open_network(folder / ENCODER_FILE)
        self._log_priors: Floats = np.load(folder / PRIORS_FILE)
        states = np.arange(state_count(len(phones)), dtype=np.int32)
        self._phone_of_state = np.eye(len(phones), dtype=np.float32)[phone_of(states)]
        self._vowel_states = states_of(np.array(phones.vowels, np.int32)).ravel()

    def listen(self, features: Floats, loudness: Floats) -> Posteriors:
        """(frames, BANDS) log-mel, at least one frame, and each frame's power.

        The network is spared the middle of each silence, whose frames take the outputs of its edge.
        """
        kept = near_sound(loudness)
        states, native, drowned, embedding = self.run(features[kept])
        phones = np.log(np.exp(states) @ self._phone_of_state + np.float32(1e-12))
        rows = np.maximum(np.cumsum(kept) - 1, 0)
        return Posteriors(
            *(
                x.take(rows, axis=0)
                for x in (self.emissions(states), phones, native, drowned[:, 0], embedding)
            )
        )

    def run(self, features: Floats) -> list[Floats]:
        """The network's outputs for each frame, the states' log posteriors first."""
        whole_steps = np.concatenate([features, features[-1:]]) if len(features) % STEP else features
        outputs = [
            rows[0, : len(features)] for rows in self._network.run(None, {"features": whole_steps[None]})
        ]
        return [*outputs, features[:, :0]]

    def emissions(self, states: Floats) -> Floats:
        scores = states - self._log_priors
        stand_ins = [
            scores[:, 1:].max(axis=1) - self._any_speech_cost,
            scores[:, self._vowel_states].max(axis=1) - _ANY_VOWEL_COST,
        ]
        return np.hstack([scores, np.stack(stand_ins, axis=1).repeat(STATES, axis=1)])


class FullAcousticModel(AcousticModel):
    _any_speech_cost = 2.0  # it seldom mishears the text, so it can be quicker to hear something else

    def __init__(self, folder: Path, phones: PhoneSet, whisper: Whisper) -> None:
        super().__init__(folder, phones)
        self._whisper = whisper

    def run(self, features: Floats) -> list[Floats]:
        pieces = np.array_split(features, -(-len(features) // MOST_FRAMES))
        return [np.concatenate(output) for output in zip(*map(self._run_piece, pieces), strict=True)]

    def _run_piece(self, features: Floats) -> list[Floats]:
        whole_steps = np.pad(features, ((0, -len(features) % COARSE_STEP), (0, 0)), "edge")
        inputs = zip(
            ("features", "fine", "coarse"), (whole_steps, *self._whisper.layers(whole_steps)), strict=True
        )
        *outputs, embedding = self._network.run(None, {name: rows[None] for name, rows in inputs})
        return [rows[0, : len(features)] for rows in (*outputs, embedding.repeat(COARSE_STEP, axis=1))]
