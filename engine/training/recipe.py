"""The whole recipe, stage by stage. Each finished stage is kept, so a second run resumes."""

import logging
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from engine.acoustic.whisper import GRAPH_FILE, Whisper
from engine.errors import ElocuteError
from engine.install import required_weights
from engine.scoring.features import Describer
from engine.text.language import Language
from engine.training.acoustic import YOUNG_ENCODER, AcousticTrainer
from engine.training.alignment import Alignments
from engine.training.bootstrap import first_alignments
from engine.training.checkpoints import Checkpoints
from engine.training.corpus import Corpus
from engine.training.durations import fit_durations
from engine.training.hearing import Hearing
from engine.training.judging import train_judges
from engine.training.measured import measure_corpus
from engine.training.pairs import fit_pairs
from engine.training.stress import fit_prominence
from engine.training.whisper_graph import write_whisper_graph

log = logging.getLogger(__name__)

_HEADS_SHARE, _PUPIL_SHARE = 1 / 3, 2 / 3  # of the compact network's passes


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

    def run(self, out: Path, full_out: Path | None) -> None:
        corpus, plan, work, phones = self._corpus, self._plan, self._work, self._language.phones
        weights = required_weights() if full_out else None
        trainer = AcousticTrainer(corpus, phones, plan.seed, work)
        first = work.once("gmm", first_alignments, corpus.recordings, phones, plan.seed)
        compact, alignments = trainer.compact(first, plan.passes)
        young = trainer.export(work.load(YOUNG_ENCODER), alignments, work.folder / "young")
        models = []  # each with its stages' name, its folder, and what its scorer listens through
        if full_out and weights:
            full_out.mkdir(parents=True, exist_ok=True)
            write_whisper_graph(weights, full_out / GRAPH_FILE)
            whisper = Whisper(full_out / GRAPH_FILE, weights)
            heads = trainer.full(alignments, whisper, math.ceil(plan.passes * _HEADS_SHARE))
            full = trainer.export(heads, alignments, full_out, whisper)
            models.append(("full", full_out, [full]))  # its small heads do not learn their speakers by heart
            alignments, lessons = work.once("taught", trainer.teach, full, alignments)
            compact = trainer.distil(compact, alignments, lessons, math.ceil(plan.passes * _PUPIL_SHARE))
            del lessons
        models.append(
            ("distilled" if full_out else "compact", out, [trainer.export(compact, alignments, out), young])
        )

        describer = work.once("describer-taught" if full_out else "describer", self._describer, alignments)
        for name, folder, networks in models:
            stages = Checkpoints(work.folder / name)
            describer.save(folder)
            hearings = [Hearing(corpus, alignments, network, plan.seed) for network in networks]
            train_judges(hearings, self._language, describer, plan.scorer_passes, plan.seed, stages, folder)
            log.info(
                "wrote %.2f MB to %s", sum(path.stat().st_size for path in folder.iterdir()) / 1e6, folder
            )

    def _describer(self, alignments: Alignments) -> Describer:
        phones, seed = self._language.phones, self._plan.seed
        measured = measure_corpus(self._corpus, alignments, phones, seed)
        durations = fit_durations(self._corpus, alignments, phones)
        return Describer(
            phones, durations, fit_pairs(measured, phones, seed), fit_prominence(measured, phones)
        )
