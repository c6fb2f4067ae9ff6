"""The stages that follow an acoustic model: its scorers, thresholds, grade and gates."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from joblib import Parallel, delayed
from tqdm import tqdm

from engine.audio.units import Floats
from engine.scoring.features import Describer
from engine.scoring.learned import SCORER_FILE, Scorer
from engine.take.model import GATES_FILE, GRADE_FILE, THRESHOLDS_FILE
from engine.text.language import Language
from engine.training.calibration import Judged, favour_natives, fit_grade, fit_thresholds
from engine.training.checkpoints import Checkpoints
from engine.training.examples import Example, ExampleMaker, View
from engine.training.hearing import Hearing
from engine.training.matching import MatchTrials, fit_gates
from engine.training.overall import fit_overall
from engine.training.scorer import export_scorer, predict, train_scorers
from engine.training.scorer_network import Committee, ScorerNetwork

_FOLDS, _WORKERS = 4, 2


def train_judges(
    hearings: Sequence[Hearing],
    language: Language,
    describer: Describer,
    passes: int,
    seed: int,
    work: Checkpoints,
    out: Path,
) -> None:
    """`hearings` are the model's own, then its young self's if it needs one."""

    def make_examples() -> list[Example]:
        makers = [ExampleMaker(h, language, describer, young=h is not hearings[0]) for h in hearings]
        return [example for maker in makers for example in maker.make()]

    work.once("examples", make_examples)
    committee, judged = cross_fit(work, _FOLDS, len(language.phones), passes, seed)
    export_scorer(committee, judged[0][0], out / SCORER_FILE)
    fit_thresholds(judged, language.phones).save(out / THRESHOLDS_FILE)
    grade = fit_grade(judged, describer.durations, seed)
    favour_natives(grade, judged, describer.durations)
    grade.save(out / GRADE_FILE)
    trials = work.once(
        "trials", MatchTrials(hearings[0], language, Scorer(out), describer, seed).make, hearings[-1]
    )
    np.save(out / GATES_FILE, [gate.weights for gate in fit_gates(trials)])


def cross_fit(
    work: Checkpoints, folds: int, classes: int, passes: int, seed: int
) -> tuple[Committee, Judged]:
    """Scorers of the "examples" in `work`, each trained without one fold of the speakers.

    Apart, they judge the speakers that they left out, which calibrates. Together, they ship.
    """
    examples = work.load("examples")
    trained = Parallel(_WORKERS, return_as="generator")(
        delayed(_fold)(work, fold, folds, classes, passes, seed) for fold in range(folds)
    )
    members, overalls, outputs = zip(*tqdm(trained, "scorers", folds), strict=True)
    overall = None if overalls[0] is None else np.mean(overalls, axis=0)
    return (
        Committee([network for fold in members for network in fold], overall),
        [(examples[number], rows) for fold in outputs for number, rows in fold.items()],
    )


def _fold(
    work: Checkpoints, fold: int, folds: int, classes: int, passes: int, seed: int
) -> tuple[list[ScorerNetwork], Floats | None, dict[int, Floats]]:
    torch.set_num_threads(1)  # so small a network gains nothing from a second
    examples: list[Example] = work.load("examples")
    new = {example.speaker for example in examples if example.view is View.NEW_SPEAKER}
    speakers = sorted(
        {example.speaker for example in examples}, key=lambda speaker: (speaker in new, speaker)
    )
    left_out = set(speakers[fold::folds])
    train = [example for example in examples if example.speaker not in left_out]
    test = {number: example for number, example in enumerate(examples) if example.speaker in left_out}
    networks = work.once(f"scorer-{fold}", train_scorers, train, classes, passes, seed + fold)
    overall = fit_overall(train) if any(example.rated for example in train) else None
    return (
        networks,
        overall,
        dict(zip(test, predict(Committee(networks, overall), list(test.values())), strict=True)),
    )
