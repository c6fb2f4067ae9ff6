"""Everything that training made for one language."""

from functools import cache, cached_property
from pathlib import Path

import numpy as np

from engine.acoustic.model import AcousticModel, FullAcousticModel
from engine.acoustic.whisper import GRAPH_FILE, Whisper
from engine.acoustic.whisper_weights import Weights
from engine.errors import ElocuteError
from engine.install import COMPACT, FULL, installed_weights, required_weights
from engine.scoring.features import Describer
from engine.scoring.grade import Grade
from engine.scoring.learned import Scorer
from engine.scoring.match import Gate
from engine.scoring.strictness import Thresholds
from engine.text.language import Language, language_of

THRESHOLDS_FILE = "thresholds.npz"
GRADE_FILE = "grade.npz"
GATES_FILE = "gates.npy"


class Model:
    def __init__(self, language: Language, folder: Path, whisper_weights: Weights | None) -> None:
        self.name = FULL if whisper_weights else COMPACT
        self.phones = phones = language.phones
        self._pack, self.estimated = language.folder.name, language.estimated
        try:
            self.acoustic = (
                FullAcousticModel(folder, phones, Whisper(folder / GRAPH_FILE, whisper_weights))
                if whisper_weights
                else AcousticModel(folder, phones)
            )
            self.describer = Describer.load(folder, phones)
            self.scorer = Scorer(folder)
            self.thresholds = Thresholds.load(folder / THRESHOLDS_FILE)
            self.grade = Grade.load(folder / GRADE_FILE)
            self.reading_gate, self.answer_gate = map(Gate, np.load(folder / GATES_FILE))
        except Exception as error:  # onnxruntime's errors share no narrower base class
            remedy = "Install Elocute again" if folder.parent == language.folder else "Train it again"
            raise ElocuteError(f"The model in {folder} is missing, damaged or outdated. {remedy}.") from error

    @cached_property
    def follower(self) -> AcousticModel:
        """Only a compact model streams."""
        return self.acoustic if self.name == COMPACT else _built_in_compact(self._pack).acoustic


def open_model(language: Language, choice: str | Path | None) -> Model:
    """With no choice, the best that is installed."""
    if isinstance(choice, Path):
        return Model(language, choice, required_weights() if (choice / GRAPH_FILE).exists() else None)
    if choice not in (None, COMPACT, FULL):
        raise ElocuteError(f"There is no model “{choice}”. Choose {COMPACT} or {FULL}.")
    weights = None if choice == COMPACT else required_weights() if choice else installed_weights()
    return (
        Model(language, language.folder / FULL, weights)
        if weights
        else _built_in_compact(language.folder.name)
    )


@cache
def _built_in_compact(code: str) -> Model:
    """Shared by the grader, the follower and the model voice."""
    language = language_of(code)
    return Model(language, language.folder / COMPACT, None)
