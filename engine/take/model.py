"""Everything that training made for one language."""

from pathlib import Path

import numpy as np

from engine.acoustic.model import AcousticModel
from engine.errors import ElocuteError
from engine.scoring.forest import Forest
from engine.scoring.learned import Scorer
from engine.scoring.machine import Durations
from engine.scoring.match import Gate
from engine.scoring.strictness import Thresholds
from engine.text.phones import PhoneSet

DURATIONS_FILE = "durations.npy"
THRESHOLDS_FILE = "thresholds.npz"
GRADE_FILE = "grade.npz"
GATES_FILE = "gates.npy"


class Model:
    name = "compact"

    def __init__(self, folder: Path, phones: PhoneSet) -> None:
        self.phones = phones
        try:
            self.acoustic = AcousticModel(folder, phones)
            self.scorer = Scorer(folder)
            self.durations = Durations(np.load(folder / DURATIONS_FILE))
            self.thresholds = Thresholds.load(folder / THRESHOLDS_FILE)
            self.grade_trees = Forest.load(folder / GRADE_FILE)
            self.reading_gate, self.answer_gate = map(Gate, np.load(folder / GATES_FILE))
        except Exception as error:  # onnxruntime's errors share no narrower base class
            raise ElocuteError(
                f"The model in {folder} is missing or damaged. Install Elocute again."
            ) from error
