"""Measures the shipped models, and fills in the figures page."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from engine.evaluation.adaptation import adaptation_table
from engine.evaluation.agreement import agreement_table, fairness_table, levels_table
from engine.evaluation.detectors import ASKED_FOR, Trials, learners_table, planted_table
from engine.evaluation.grades import machine_score_table, strangers_table
from engine.evaluation.plots import plot_grades, plot_levels
from engine.evaluation.probe import Probed, probe_learners, probe_natives
from engine.evaluation.readings import Speech, assess, pair_up
from engine.install import COMPACT, FULL, installed_weights
from engine.take.model import Model, open_model
from engine.text.language import Language
from engine.training.checkpoints import Checkpoints
from engine.training.corpus import Recording
from engine.tutor import Tutor

PAGE = "figures.md"
_MOST_NATIVES = 600  # recordings that a compared detector is fitted on


def figures_page(
    corpora: Sequence[Path], language: Language, work: Path, passes: int, seed: int, out: Path | None
) -> str:
    """Markdown. With `out`, it is also written there, beside its plots."""
    stages = Checkpoints(work)
    trained_on = [folder.name for folder in corpora if (folder / "train.jsonl").exists()]
    stages.require({"corpora": trained_on, "passes": passes, "seed": seed})
    speech = Speech.load(corpora, language, work)
    models = {name: open_model(language, name) for name in (COMPACT, FULL)[: 1 + bool(installed_weights())]}
    shipped = {name: Checkpoints(work / _digest(language.folder / name, corpora)) for name in models}
    readings = {
        name: pair_up(speech, kept.once("results", assess, Tutor(language.code, name), speech))
        for name, kept in shipped.items()
    }
    trials = {name: kept.once("trials", _trials, models[name], speech) for name, kept in shipped.items()}
    known_natives, known_learners = shipped[COMPACT].once("known", _known, models[COMPACT], speech)
    learners = [recording for recording in speech.tested if recording.ratings]
    page = (
        (Path(__file__).parent / PAGE)
        .read_text(encoding="utf-8")
        .format(
            corpora=", ".join(folder.name for folder in corpora),
            defaults=", ".join(
                f"{model.thresholds.default_level} for {name}" for name, model in models.items()
            ),
            learners=f"{len(learners):,} sentences by {len({r.speaker for r in learners})} learners",
            agreement=agreement_table(readings),
            fairness=fairness_table(readings),
            strangers=strangers_table(readings),
            with_natives=machine_score_table(readings, True, seed),
            without_natives=machine_score_table(readings, False, seed),
            levels=levels_table(readings),
            planted=planted_table(trials, known_natives, language.phones, seed),
            real_errors=learners_table(trials, known_learners, seed),
            adaptation=adaptation_table(
                speech,
                language,
                stages,
                passes,
                seed,
                {name: (models[name], shipped[name]) for name in models},
            ),
            passes=passes,
        )
    )
    if out:
        (out / "plots").mkdir(parents=True, exist_ok=True)
        plot_levels(readings, out / "plots" / "levels.png")
        plot_grades(readings, out / "plots" / "grades.png")
        (out / PAGE).write_text(page, encoding="utf-8")
    return page


def _digest(model: Path, corpora: Sequence[Path]) -> str:
    """Names the folder for one model's results, so that a new model is measured afresh."""
    parts = [*(path.read_bytes() for path in sorted(model.iterdir())), *(c.name.encode() for c in corpora)]
    return f"{model.name}-{hashlib.sha256(b''.join(parts)).hexdigest()[:12]}"


def _trials(model: Model, speech: Speech) -> Trials:
    return Trials(
        probe_natives(
            model,
            _some([r for r in speech.train.recordings if r.native and r.withheld], _MOST_NATIVES),
            ASKED_FOR,
        ),
        probe_natives(model, [r for r in speech.tested if r.native], ASKED_FOR),
        probe_learners(model, [r for r in speech.tested if r.ratings]),
    )


def _known(model: Model, speech: Speech) -> tuple[Probed, Probed]:
    seen = [recording for recording in speech.train.recordings if not recording.withheld]
    return (
        probe_natives(model, _some([r for r in seen if r.native], _MOST_NATIVES), {}),
        probe_learners(model, [r for r in seen if r.ratings]),
    )


def _some(recordings: list[Recording], most: int) -> list[Recording]:
    return recordings[:: 1 + len(recordings) // most]
