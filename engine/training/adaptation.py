"""The recipe for a language with little speech and no rated learners. It starts from the English models."""

import logging
import math
import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from engine.acoustic.model import AcousticModel
from engine.acoustic.whisper import GRAPH_FILE, Whisper
from engine.errors import ElocuteError
from engine.install import COMPACT, FULL, required_weights
from engine.scoring.features import Describer
from engine.take.model import open_model
from engine.text.language import Language
from engine.training.acoustic import AcousticTrainer
from engine.training.alignment import Alignments, align_all
from engine.training.borrowing import borrow, english_sample
from engine.training.carrying import Judges
from engine.training.checkpoints import Checkpoints
from engine.training.corpus import Corpus, Recording
from engine.training.durations import fit_durations
from engine.training.hearing import Hearing
from engine.training.measured import measure_corpus
from engine.training.pairs import fit_pairs
from engine.training.recipe import Plan
from engine.training.stress import fit_prominence
from engine.training.synthetic import write_synthetic
from engine.training.transplant import transplant

log = logging.getLogger(__name__)

# Of the compact network's passes.
_FIRST_SHARE, _HEADS_SHARE, _LAST_HEADS_SHARE, _LAST_SHARE = 1 / 12, 1 / 3, 1 / 12, 1 / 4
_BRIEF_SPEAKER = 60  # seconds; half of these speakers are withheld, which costs little speech
_WHOLE_SPEAKER, _MOST_SHARE = 300, 3  # one with this many seconds is heard once in a pass
_SYNTHETIC_SHARE, _BORROWED_SHARE, _RELATED_SHARE = 0.2, 0.18, 0.7
_SYNTHETIC_FOR_EACH_REAL = 0.8
_MISREAD = 1.5  # a frame's shortfall
_MEASURED_OF_A_SPEAKER = 300


class Sources(NamedTuple):
    own: Sequence[Path]
    english: Sequence[Path]
    related_language: Language | None = None
    related: Sequence[Path] = ()


class Adaptation:
    def __init__(self, sources: Sources, language: Language, work: Path, plan: Plan) -> None:
        corpora, english, self._related, related = sources
        self._language, self._english, self._plan = language, Language("en"), plan
        self._whisper = Whisper(self._english.folder / FULL / GRAPH_FILE, required_weights())
        self._work = Checkpoints(work)
        names = [folder.name for folder in (*corpora, *english, *related)]
        self._work.require(asdict(plan) | {"corpora": names, "language": language.code})
        self._english_corpus = english_sample(Corpus.load(english, self._english, work))
        self._related_speech = (
            _shared_out(Corpus.load(related, self._related, work).recordings) if self._related else []
        )
        own = Corpus.load(corpora, language, work)
        self._real = Corpus(_shared_out(own.recordings), own.noises + self._english_corpus.noises)
        groups = {(r.native, r.withheld) for r in self._english_corpus.recordings if r.native or r.ratings}
        if len(groups) < 4 or not any(r.withheld for r in self._real.recordings):
            raise ElocuteError(
                "Training needs three native speakers and three rated learners of English, "
                f"and two speakers of {language.name} with under a minute of speech each."
            )

    def run(self, out: Path, full_out: Path) -> None:
        work, phones, seed, real = self._work, self._language.phones, self._plan.seed, self._real
        english = self._english_corpus
        follower = open_model(self._english, COMPACT).acoustic
        in_english = work.once("english", align_all, english.recordings, follower, self._english.phones)
        lent = [
            replace(r, share=_BORROWED_SHARE)
            for r in english.recordings
            if r.native and not r.withheld and r.key in in_english
        ]
        borrowed = {r.key: borrow(in_english[r.key], self._english, phones) for r in lent}
        if related := self._related:
            listener = open_model(related, FULL).acoustic
            found = work.once("related", align_all, self._related_speech, listener, related.phones, _MISREAD)
            lent += [
                replace(r, withheld=False, share=r.share * _RELATED_SHARE)
                for r in self._related_speech
                if r.key in found
            ]
            borrowed |= {key: borrow(alignment, related, phones) for key, alignment in found.items()}
        spoken = [*real.recordings, *self._synthetic()]
        corpus = replace(real, recordings=[*spoken, *lent])

        trainer = AcousticTrainer(corpus, phones, seed, work)
        compact, heads = transplant(self._english, self._language)
        alignments: Alignments = {}
        for stage, share, worst in (("first", _FIRST_SHARE, math.inf), ("heads", _HEADS_SHARE, _MISREAD)):
            listener = trainer.export(heads, alignments, work.folder / FULL, self._whisper)
            alignments = work.once(f"{stage}-aligned", align_all, spoken, listener, phones, worst)
            heads = trainer.full(alignments | borrowed, self._whisper, self._passes(share), stage, heads)
        log.info("%d of %d recordings fit their text", len(alignments), len(spoken))
        full = trainer.export(heads, alignments, work.folder / FULL, self._whisper)
        alignments, lessons = work.once("taught", trainer.teach, full, alignments)
        compact = trainer.distil(compact, alignments | borrowed, lessons, self._plan.passes)

        describer = work.once("describer", self._describer, corpus, alignments | borrowed)
        networks: dict[str, AcousticModel] = {
            COMPACT: trainer.export(compact, alignments, work.folder / COMPACT),
            FULL: trainer.export(heads, alignments, work.folder / FULL, self._whisper),
        }
        for name, folder in ((COMPACT, out), (FULL, full_out)):
            folder.mkdir(parents=True, exist_ok=True)
            describer.save(folder)
            model = open_model(self._english, name)
            judges = Judges(self._language, describer, self._plan, Checkpoints(work.folder / name))
            judges.train(
                Hearing(real, alignments, networks[name], seed),
                Hearing(english, in_english, model.acoustic, seed),
                model,
                folder,
            )

        # The withheld speakers have set the thresholds, and are too precious to leave out of what ships.
        everyone = replace(corpus, recordings=[replace(r, withheld=False) for r in corpus.recordings])
        trainer = replace(trainer, corpus=everyone)
        heads = trainer.full(
            alignments | borrowed, self._whisper, self._passes(_LAST_HEADS_SHARE), "last-heads", heads
        )
        compact = trainer.distil(
            compact, alignments | borrowed, lessons, self._passes(_LAST_SHARE), "last-pupil"
        )
        trainer.export(compact, alignments, out)
        trainer.export(heads, alignments, full_out, self._whisper)
        shutil.copyfile(self._english.folder / FULL / GRAPH_FILE, full_out / GRAPH_FILE)

    def _passes(self, share: float) -> int:
        return math.ceil(self._plan.passes * share)

    def _synthetic(self) -> list[Recording]:
        work, real = self._work, self._real.recordings
        phrases = round(len(real) * _SYNTHETIC_FOR_EACH_REAL)
        work.once(
            "synthetic",
            write_synthetic,
            self._language,
            real,
            work.folder / "synthetic",
            phrases,
            self._plan.seed,
        )
        made = Corpus.load([work.folder / "synthetic"], self._language, work.folder)
        return [replace(recording, share=_SYNTHETIC_SHARE) for recording in made.recordings]

    def _describer(self, corpus: Corpus, alignments: Alignments) -> Describer:
        phones, seed = self._language.phones, self._plan.seed
        measured, real = (
            measure_corpus(each, alignments, phones, seed, _MEASURED_OF_A_SPEAKER)
            for each in (corpus, self._real)
        )
        return Describer(
            phones,
            fit_durations(self._real, alignments, phones),
            fit_pairs(measured, phones, seed),
            fit_prominence(real, phones),
        )


def _shared_out(recordings: list[Recording]) -> list[Recording]:
    """Many voices teach more than long readings."""
    seconds = defaultdict[str, float](float)
    for recording in recordings:
        seconds[recording.speaker] += recording.seconds
    withheld = set(sorted(speaker for speaker, total in seconds.items() if total < _BRIEF_SPEAKER)[1::2])
    return [
        replace(
            r,
            withheld=r.speaker in withheld,
            share=min(_MOST_SHARE, math.sqrt(_WHOLE_SPEAKER / seconds[r.speaker])),
        )
        for r in recordings
    ]
