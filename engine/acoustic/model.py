"""The compact acoustic model at run time."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.acoustic.runtime import open_network
from engine.audio.units import Floats
from engine.decode.graph import STATES, phone_of, state_count, states_of
from engine.text.phones import PhoneSet

ENCODER_FILE, PRIORS_FILE = "encoder.onnx", "priors.npy"
STEP = 2  # frames in one step of the network
FRAMES_BEHIND, FRAMES_AHEAD = 102, 22  # all that a frame's posteriors depend on

# What a frame of speech outside the text costs, against the best phone for it.
ANY_SPEECH_COST = 2.3
ANY_VOWEL_COST = 1.0


@dataclass(frozen=True)
class Posteriors:
    """One row for each frame."""

    emissions: Floats  # HMM state scores, for the search
    phones: Floats  # log P(phone | frame), learnt from natives and learners
    native: Floats  # log P(phone | frame), learnt from natives alone


class AcousticModel:
    def __init__(self, folder: Path, phones: PhoneSet) -> None:
        self._network = open_network(folder / ENCODER_FILE)
        self._log_priors: Floats = np.load(folder / PRIORS_FILE)
        states = np.arange(state_count(len(phones)), dtype=np.int32)
        self._phone_of_state = np.eye(len(phones), dtype=np.float32)[phone_of(states)]
        self._vowel_states = states_of(np.array(phones.vowels, np.int32)).ravel()

    def listen(self, features: Floats) -> Posteriors:
        """(frames, BANDS) log-mel, at least one frame."""
        frames = len(features)
        whole_steps = np.concatenate([features, features[-1:]]) if frames % STEP else features
        states, native = self._network.run(None, {"features": whole_steps[None]})
        states, native = states[0, :frames], native[0, :frames]
        scores = states - self._log_priors
        stand_ins = [
            scores[:, 1:].max(axis=1) - ANY_SPEECH_COST,
            scores[:, self._vowel_states].max(axis=1) - ANY_VOWEL_COST,
        ]
        emissions = np.hstack([scores, np.stack(stand_ins, axis=1).repeat(STATES, axis=1)])
        phones = np.log(np.exp(states) @ self._phone_of_state + np.float32(1e-12))
        return Posteriors(emissions, phones, native)
