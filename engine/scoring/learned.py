"""The learned scorer at run time."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

import numpy as np

from engine.acoustic.runtime import open_network
from engine.audio.units import Floats
from engine.scoring.features import PhoneFeatures

SCORER_FILE = "scorer.onnx"


class Output(IntEnum):
    """The scorer's columns. A word's or sentence's score is the mean over its phones, from 0 to 1."""

    PHONE = 0
    WRONG = 1  # log odds that this phone was another one
    WORD = 2
    STRESS = 3  # log odds that most experts would hear the wrong syllable stressed
    TOTAL = 4
    ACCURACY = 5
    FLUENCY = 6
    PROSODY = 7
    NATIVE = 8  # log odds


def logistic(log_odds: Any) -> Any:
    """Of a number or an array. By tanh, which cannot overflow."""
    return 0.5 + np.tanh(log_odds / 2) / 2


def stress_share(log_odds: float) -> float:
    """The experts give a word half marks for stress, or full."""
    return 1 - float(logistic(log_odds)) / 2


@dataclass(frozen=True)
class LearnedScores:
    outputs: Floats  # (phones, len(Output))
    heard: Floats  # (phones, classes): what was said if not the phone, the pause standing for nothing


class Scorer:
    def __init__(self, folder: Path) -> None:
        self._network = open_network(folder / SCORER_FILE)

    def score(self, features: PhoneFeatures) -> LearnedScores:
        inputs = {"phones": features.phones, "values": features.values}
        outputs, heard = self._network.run(None, {name: rows[None] for name, rows in inputs.items()})
        return LearnedScores(outputs[0], heard[0])
