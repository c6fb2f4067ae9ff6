"""The whole recipe, stage by stage. Each finished stage is kept, so a second run resumes."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engine.acoustic.model import ENCODER_FILE, PRIORS_FILE, STEP, AcousticModel
from engine.audio.logmel import log_mel, mel_power
from engine.errors import ElocuteError
from engine.scoring.learned import SCORER_FILE
from engine.scoring.machine import Durations
from engine.take.model import ANSWER_FILE, DURATIONS_FILE, GRADE_FILE, MATCH_FILE, THRESHOLDS_FILE
from engine.text.language import Language
from engine.training.acoustic import log_priors, train_encoder
from engine.training.alignment import Alignment
from engine.training.bootstrap import first_alignments
from engine.training.calibration import Judged, fit_grade, fit_thresholds
from engine.training.checkpoints import Checkpoints
from engine.training.corpus import Corpus
from engine.training.durations import fit_durations
from engine.training.examples import Example, ExampleMaker
from engine.training.export import export_encoder
from engine.training.hearing import Hearing
from engine.training.matching import MatchTrials, fit_matching
from engine.training.scorer import export_scorer, predict, train_scorer
from engine.training.scorer_network import Committee, ScorerNetwork

log = logging.getLogger(__name__)

_FOLDS = 5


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
        out.mkdir(parents=True, exist_ok=True)
        corpus, language, seed = self._corpus, self._language, self._plan.seed
        alignments = self._acoustic_model(out)
        durations = fit_durations(corpus, alignments, len(language.phones))
        np.save(out / DURATIONS_FILE, durations.log_probabilities)
        hearing = Hearing(corpus, alignments, AcousticModel(out, language.phones), seed)
        self._scorer(
            self._work.once("examples", lambda: ExampleMaker(hearing, language, durations).make()),
            durations,
            out,
        )
        readings, answers = fit_matching(
            self._work.once("trials", lambda: MatchTrials(hearing, language, seed).make()), seed
        )
        readings.save(out / MATCH_FILE)
        answers.save(out / ANSWER_FILE)
        log.info("wrote %.2f MB to %s", sum(path.stat().st_size for path in out.iterdir()) / 1e6, out)

    def _acoustic_model(self, out: Path) -> dict[str, Alignment]:
        corpus, phones, plan = self._corpus, self._language.phones, self._plan
        first = self._work.once("gmm", first_alignments, corpus.recordings, phones, plan.seed)
        encoder, alignments = train_encoder(corpus, first, phones, plan.passes, plan.seed, self._work)
        seen = [recording for recording in corpus.recordings if not recording.withheld]
        typical = [log_mel(mel_power(recording.samples))[:600] for recording in seen[:: 1 + len(seen) // 60]]
        export_encoder(
            encoder, [features[: len(features) // STEP * STEP] for features in typical], out / ENCODER_FILE
        )
        np.save(out / PRIORS_FILE, log_priors(alignments, phones))
        return alignments

    def _scorer(self, examples: list[Example], durations: Durations, out: Path) -> None:
        """One network for each fold of speakers: apart they calibrate, and together they ship."""
        phones, plan = self._language.phones, self._plan
        speakers = sorted({example.speaker for example in examples if not example.withheld})
        fold_of = {speaker: 1 + number % (_FOLDS - 1) for number, speaker in enumerate(speakers)}
        members: list[ScorerNetwork] = []
        judged: Judged = []
        for fold in tqdm(range(_FOLDS), "scorer folds"):
            train = [example for example in examples if fold_of.get(example.speaker, 0) != fold]
            test = [example for example in examples if fold_of.get(example.speaker, 0) == fold]
            members.append(
                self._work.once(
                    f"scorer-{fold}", train_scorer, train, len(phones), plan.scorer_passes, plan.seed + fold
                )
            )
            judged = [*judged, *zip(test, predict(members[-1], test), strict=True)]
        export_scorer(Committee(members), examples[0], out / SCORER_FILE)
        fit_thresholds(judged, phones).save(out / THRESHOLDS_FILE)
        fit_grade(judged, durations, plan.seed).save(out / GRADE_FILE)
