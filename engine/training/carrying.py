"""Trains the scorer, thresholds, grade and gates of a language whose learners nobody has rated."""

from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from engine.assessment import NATIVE_GRADE
from engine.audio.units import Floats
from engine.scoring.features import MEASURES, STARTS_WORD, Describer
from engine.scoring.learned import SCORER_FILE, Output, Scorer
from engine.scoring.stress import MISPLACED_STRESS
from engine.take.model import GATES_FILE, GRADE_FILE, THRESHOLDS_FILE, Model
from engine.text.language import Language
from engine.training.alignment import IGNORED
from engine.training.calibration import (
    PHONES_A_SENTENCE,
    Judged,
    favour_natives,
    fit_grade,
    fit_native_thresholds,
)
from engine.training.carried_scorer import KINDS, CarriedScorer, kinds_of, native_limits, own_width
from engine.training.checkpoints import Checkpoints
from engine.training.examples import Example, ExampleMaker, View
from engine.training.hearing import Hearing
from engine.training.judging import cross_fit
from engine.training.labels import grade_of
from engine.training.matching import MatchTrials, fit_gates
from engine.training.native_examples import NativeExamples
from engine.training.recipe import Plan
from engine.training.scorer import export_scorer

_ENGLISH_FOLDS, _OWN_FOLDS = 2, 2
_NATIVES_MISSTRESSED = 0.01  # of words, at most


@dataclass(frozen=True)
class Judges:
    language: Language
    describer: Describer
    plan: Plan
    work: Checkpoints

    def train(self, hearing: Hearing, in_english: Hearing, model: Model, out: Path) -> None:
        """`model` is the English one of the same size, which `in_english` listens through."""
        phones, passes, seed = self.language.phones, self.plan.scorer_passes, self.plan.seed
        english_work = Checkpoints(self.work.folder / "english")
        english_work.once("examples", _english_examples, in_english, model)
        english, rated = cross_fit(english_work, _ENGLISH_FOLDS, len(KINDS), passes, seed)
        self.work.once("examples", self._own_examples, hearing)
        own, judged = cross_fit(self.work, _OWN_FOLDS, len(phones), passes, seed)

        judged = [(example, outputs) for example, outputs in judged if example.view is View.NEW_SPEAKER]
        shift = np.zeros(MEASURES.stop, np.float32)
        shift[MEASURES] = _native_means(rated) - _native_means(judged)
        scorer = CarriedScorer(english, own, phones, shift, native_limits(judged, phones)).eval()
        judged = _rejudged(scorer, judged)
        scorer.offsets[Output.STRESS] = min(0, MISPLACED_STRESS - _stress_limit(judged))
        export_scorer(scorer, self._sample(hearing), out / SCORER_FILE)

        fit_native_thresholds(judged, phones).save(out / THRESHOLDS_FILE)
        grade = fit_grade(rated, self.describer.durations, seed, portable=True)
        favour_natives(grade, judged, self.describer.durations)
        grade.save(out / GRADE_FILE)
        trials = self.work.once(
            "trials", MatchTrials(hearing, self.language, Scorer(out), self.describer, seed).of_natives
        )
        gates = fit_gates(trials, (model.reading_gate, model.answer_gate))
        np.save(out / GATES_FILE, [gate.weights for gate in gates])

    def _sample(self, hearing: Hearing) -> Example:
        """With all the values that the scorer will be given."""
        one = copy(hearing)
        one.recordings = hearing.recordings[-1:]
        return ExampleMaker(one, self.language, self.describer, young=False).make()[0]

    def _own_examples(self, hearing: Hearing) -> list[Example]:
        examples = NativeExamples(hearing, self.language, self.describer, young=False).make()
        return [_narrowed(example, own_width(len(self.language.phones))) for example in examples]


def _narrowed(example: Example, width: int) -> Example:
    features = replace(example.features, values=example.features.values[:, :width].copy(), embedding=0)
    return replace(example, features=features)


def _english_examples(hearing: Hearing, model: Model) -> list[Example]:
    """Of each phone, only its kind is kept."""
    kinds, examples = kinds_of(model.phones), []
    for example in ExampleMaker(hearing, Language("en"), model.describer, young=False).make():
        narrow = _narrowed(example, MEASURES.stop)
        features = replace(narrow.features, phones=kinds[narrow.features.phones])
        examples.append(replace(narrow, features=features, heard=np.full_like(example.heard, IGNORED)))
    return examples


def _native_means(judged: Judged) -> Floats:
    rows = [
        example.features.values[:, MEASURES]
        for example, _ in judged
        if example.view is View.NEW_SPEAKER
        and grade_of(example.labels) == NATIVE_GRADE
        and len(example.labels) >= PHONES_A_SENTENCE
    ]
    means: Floats = np.concatenate(rows).mean(axis=0, dtype=np.float32)
    return means


@torch.inference_mode()
def _rejudged(scorer: CarriedScorer, judged: Judged) -> Judged:
    """As the scorer will, but with the outputs of the fold that left each speaker out."""

    def outputs(example: Example, own: Floats) -> Floats:
        phones, values = (
            torch.from_numpy(x)[None] for x in (example.features.phones, example.features.values)
        )
        return scorer.joined(phones, values.float(), torch.from_numpy(own))[0].numpy()

    return [(example, outputs(example, own)) for example, own in judged]


def _stress_limit(judged: Judged) -> float:
    """The log odds above which few enough of natives' words would be reported as wrongly stressed."""
    log_odds = [-np.inf]
    for example, outputs in judged:
        words = np.split(
            outputs[:, Output.STRESS], np.flatnonzero(example.features.values[:, STARTS_WORD])[1:]
        )
        log_odds += [
            float(word.mean()) if evidence.margin <= 0 and evidence.measurable else -np.inf
            for word, evidence in zip(words, example.features.stress, strict=True)
            if evidence and not example.planted
        ]
    return sorted(log_odds)[int(len(log_odds) * (1 - _NATIVES_MISSTRESSED))]
