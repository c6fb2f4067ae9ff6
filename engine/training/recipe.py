"""The whole recipe, stage by stage. Each finished stage is kept, so a second run resumes."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from joblib import Parallel, delayed
from tqdm import tqdm

from engine.acoustic.model import ENCODER_FILE, PRIORS_FILE, STEP, AcousticModel
from engine.audio.logmel import log_mel, mel_power
from engine.audio.units import Floats
from engine.errors import ElocuteError
from engine.scoring.learned import SCORER_FILE, Scorer
from engine.take.model import DURATIONS_FILE, GATES_FILE, GRADE_FILE, THRESHOLDS_FILE
from engine.text.language import Language
from engine.training.acoustic import YOUNG_ENCODER, log_priors, train_encoder
from engine.training.alignment import Alignment
from engine.training.bootstrap import first_alignments
from engine.training.calibration import fit_grade, fit_thresholds
from engine.training.checkpoints import Checkpoints
from engine.training.corpus import Corpus
from engine.training.durations import fit_durations
from engine.training.encoder import Encoder
from engine.training.examples import Example, ExampleMaker, View
from engine.training.export import export_encoder
from engine.training.hearing import Hearing
from engine.training.matching import MatchTrials, fit_gates
from engine.training.scorer import export_scorer, predict, train_scorer
from engine.training.scorer_network import Committee, ScorerNetwork

log = logging.getLogger(__name__)

_FOLDS, _WORKERS = 4, 2


@dataclass(frozen=True)
class Plan:
    passes: int
    scorer_passes: int
    seed: int


class Recipe:
    def __init__(self, corpora: Sequence[Path], language: Language, work: Path, plan: Plan) -> None:
        self._language, self._plan = language, plan
        self._work = Checkpoints(work)
        self._work.require(
            asdict(plan) | {"corpora": [folder.name for folder in corpora], "language": language.code}
        )
        self._corpus = Corpus.load(corpora, language, work)
        groups = {(r.native, r.withheld) for r in self._corpus.recordings if r.native or r.ratings}
        if len(groups) < 4:
            raise ElocuteError(
                "Training needs at least three native speakers and three rated learners, each in one corpus."
            )

    def run(self, out: Path) -> None:
        corpus, language, plan, work = self._corpus, self._language, self._plan, self._work
        phones = language.phones
        first = work.once("gmm", first_alignments, corpus.recordings, phones, plan.seed)
        encoder, alignments = train_encoder(corpus, first, phones, plan.passes, plan.seed, work)
        durations = fit_durations(corpus, alignments, len(phones))
        hearing = self._export(encoder, alignments, out)
        young = self._export(work.load(YOUNG_ENCODER), alignments, work.folder / "young")
        np.save(out / DURATIONS_FILE, durations.log_probabilities)

        def make_examples() -> list[Example]:
            return [
                e for h in (hearing, young) for e in ExampleMaker(h, language, durations, h is young).make()
            ]

        examples = work.once("examples", make_examples)
        folds = Parallel(_WORKERS, return_as="generator")(
            delayed(_fold)(work, fold, len(phones), plan) for fold in range(_FOLDS)
        )
        members, outputs = zip(*tqdm(folds, "scorers", _FOLDS), strict=True)
        judged = [(examples[number], rows) for fold in outputs for number, rows in fold.items()]
        export_scorer(Committee(members), examples[0], out / SCORER_FILE)
        fit_thresholds(judged, phones).save(out / THRESHOLDS_FILE)
        fit_grade(judged, durations, plan.seed).save(out / GRADE_FILE)

        trials = work.once(
            "trials", MatchTrials(hearing, language, Scorer(out), durations, plan.seed).make, young
        )
        np.save(out / GATES_FILE, [gate.weights for gate in fit_gates(trials)])
        log.info("wrote %.2f MB to %s", sum(path.stat().st_size for path in out.iterdir()) / 1e6, out)

    def _export(self, encoder: Encoder, alignments: dict[str, Alignment], folder: Path) -> Hearing:
        """Later stages listen through the exported network, so they meet what users will."""
        corpus, phones = self._corpus, self._language.phones
        seen = [recording for recording in corpus.recordings if not recording.withheld]
        typical = [log_mel(mel_power(recording.samples))[:600] for recording in seen[:: 1 + len(seen) // 60]]
        folder.mkdir(parents=True, exist_ok=True)
        export_encoder(encoder, [rows[: len(rows) // STEP * STEP] for rows in typical], folder / ENCODER_FILE)
        np.save(folder / PRIORS_FILE, log_priors(alignments, phones))
        return Hearing(corpus, alignments, AcousticModel(folder, phones), self._plan.seed)


def _fold(work: Checkpoints, fold: int, classes: int, plan: Plan) -> tuple[ScorerNetwork, dict[int, Floats]]:
    """A scorer trained without one fold of the speakers, and its outputs for their examples.

    Apart, these scorers calibrate; together, they ship.
    """
    torch.set_num_threads(1)  # so small a network gains nothing from a second
    examples: list[Example] = work.load("examples")
    new = {example.speaker for example in examples if example.view is View.NEW_SPEAKER}
    speakers = sorted(
        {example.speaker for example in examples}, key=lambda speaker: (speaker in new, speaker)
    )
    left_out = set(speakers[fold::_FOLDS])
    train = [example for example in examples if example.speaker not in left_out]
    test = {number: example for number, example in enumerate(examples) if example.speaker in left_out}
    network = work.once(f"scorer-{fold}", train_scorer, train, classes, plan.scorer_passes, plan.seed + fold)
    return network, dict(zip(test, predict(network, list(test.values())), strict=True))
