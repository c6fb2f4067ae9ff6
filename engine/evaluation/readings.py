"""The speech that figures are measured on, and what a model makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from engine.assessment import LOWEST_GRADE, Assessment, WordResult
from engine.errors import ElocuteError
from engine.text.language import Language
from engine.training.checkpoints import Checkpoints
from engine.training.corpus import Corpus, Recording
from engine.training.threads import on_two_threads
from engine.tutor import Tutor

Reading = tuple[Recording, Assessment]


@dataclass(frozen=True)
class Speech:
    train: Corpus
    tested: list[Recording]  # other speakers of the same corpora
    strangers: list[Recording]  # of corpora that training never met

    @classmethod
    def load(cls, corpora: Sequence[Path], language: Language, work: Path) -> Self:
        familiar = [folder for folder in corpora if (folder / "train.jsonl").exists()]
        testable = [folder for folder in familiar if (folder / "eval.jsonl").exists()]
        cache = Checkpoints(work / "eval").folder
        tested, strangers = (
            Corpus.load(folders, language, cache, "eval").recordings
            for folders in (testable, [folder for folder in corpora if folder not in familiar])
        )
        if not any(r.ratings for r in tested) or not any(r.native for r in tested):
            raise ElocuteError("The corpora's eval.jsonl files must hold both natives and rated learners.")
        return cls(Corpus.load(familiar, language, work), tested, strangers)


@dataclass(frozen=True)
class Readings:
    pinned: list[Reading]  # rated learners, on the phones that the experts rated
    tested: list[Reading]  # rated learners and natives, on the plain text
    withheld: list[Reading]  # the same, of training speakers whom the acoustic models never met
    strangers: list[Reading]


def assess(tutor: Tutor, speech: Speech) -> list[list[Assessment]]:
    """What `pair_up` needs. It holds no audio, so it can be stored."""
    return [
        on_two_threads(f"{tutor.model_name}: score", lambda job: tutor.score(job[0].samples, job[1]), jobs)
        for jobs in _jobs(speech)
    ]


def pair_up(speech: Speech, results: list[list[Assessment]]) -> Readings:
    return Readings(
        *(
            [(recording, result) for (recording, _), result in zip(jobs, answers, strict=True)]
            for jobs, answers in zip(_jobs(speech), results, strict=True)
        )
    )


def _jobs(speech: Speech) -> list[list[tuple[Recording, str]]]:
    withheld = [r for r in speech.train.recordings if r.withheld]
    return [
        [
            (r, " ".join(f"{word['text']}{{{' '.join(word['phones'])}}}" for word in r.ratings["words"]))
            for r in speech.tested
            if r.ratings
        ],
        *([(r, r.text) for r in group if r.ratings or r.native] for group in (speech.tested, withheld)),
        [(r, r.text) for r in speech.strangers],
    ]


def text_words(result: Assessment) -> list[WordResult]:
    return [word for word in result.words if word.phones]


def expected_grade(result: Assessment) -> float:
    return result.grade_expected or LOWEST_GRADE
