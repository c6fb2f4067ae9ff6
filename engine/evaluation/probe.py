"""Every detector's evidence about each phone, for comparing them on the same speech."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.acoustic.sound import Sound, hear
from engine.audio.units import Floats, Ints
from engine.decode.transcript import SpokenWord, align_reading
from engine.evaluation.plp import plp_and_formants
from engine.evaluation.statistics import Column
from engine.scoring.strictness import confidence
from engine.take.model import Model
from engine.text.phones import bare
from engine.text.script import Token, Word
from engine.training.corpus import RIGHT_FROM, WRONG_BELOW, Recording
from engine.training.threads import on_two_threads

_PLANTINGS, _WORD_SHARE = 2, 0.35


class Probed(NamedTuple):
    """One row for each phone."""

    speakers: NDArray[np.str_]
    phones: Ints  # that the text asked for
    wrong: NDArray[np.bool_]
    posterior: Floats
    margin: Floats
    confidence: Floats
    flagged: NDArray[np.bool_]  # at the default strictness
    plp: Column

    def where(self, rows: NDArray[np.bool_] | NDArray[np.intp]) -> Self:
        return type(self)(*(column[rows] for column in self))  # type: ignore[arg-type]


def probe_learners(model: Model, recordings: Sequence[Recording]) -> Probed:
    """The phones that the experts found right or wrong, and not those between."""

    def probe(recording: Recording) -> list[Probed]:
        words, probed = _probe(model, recording, hear(model.acoustic, recording.samples), recording.tokens)
        if not probed or not recording.ratings:
            return []
        marks = np.concatenate(
            [np.mean(recording.ratings["words"][w.token]["phone_scores"], axis=1) for w in words]
        )
        return [
            probed._replace(wrong=marks < WRONG_BELOW).where((marks < WRONG_BELOW) | (marks >= RIGHT_FROM))
        ]

    return _joined(on_two_threads(f"{model.name}: learners", probe, recordings))


def probe_natives(model: Model, recordings: Sequence[Recording], asked_for: Mapping[str, str]) -> Probed:
    """Their own phones, then those for which the text was changed: `asked_for` is by what was said."""

    def probe(recording: Recording) -> list[Probed]:
        sound, rng = hear(model.acoustic, recording.samples), np.random.default_rng(len(recording.pcm))
        words, right = _probe(model, recording, sound, recording.tokens)
        found = [right]
        for _ in range(_PLANTINGS if right and asked_for else 0):
            tokens, places = zip(*(_plant(word, asked_for, rng) for word in words), strict=True)
            aligned, probed = _probe(model, recording, sound, tokens)
            wrong = np.array([i == places[w.token] for w in aligned for i in range(len(w.phones))], bool)
            found.append(probed and probed._replace(wrong=wrong).where(wrong))
        return [probed for probed in found if probed]

    return _joined(on_two_threads(f"{model.name}: natives", probe, recordings))


def _plant(
    word: SpokenWord, asked_for: Mapping[str, str], rng: np.random.Generator
) -> tuple[Token, int | None]:
    said, place = list(word.pronunciation), None
    options = [i for i, symbol in enumerate(said) if bare(symbol) in asked_for and not symbol.endswith("0")]
    if options and len(said) > 2 and not word.word.guessed and rng.random() < _WORD_SHARE:
        place = options[rng.integers(len(options))]
        said[place] = said[place].replace(bare(said[place]), asked_for[bare(said[place])])
    return Token((0, 0), ((Word("", (tuple(said),)),),)), place


def _probe(
    model: Model, recording: Recording, sound: Sound, tokens: Sequence[Token]
) -> tuple[list[SpokenWord], Probed | None]:
    transcript = align_reading(sound.posteriors.emissions, tokens, model.phones)
    if not transcript.words:
        return [], None
    features = model.describer.describe(transcript, sound)
    sure, count = confidence(model.scorer.score(features).outputs), len(features.phones)
    return transcript.words, Probed(
        np.full(count, recording.speaker),
        features.phones,
        np.zeros(count, bool),
        features.posterior,
        features.margins,
        sure,
        model.thresholds.flagged_from(features.phones, sure) <= model.thresholds.default_level,
        plp_and_formants(recording.samples, features.spans),
    )


def _joined(groups: list[list[Probed]]) -> Probed:
    return Probed(*map(np.concatenate, zip(*(one for group in groups for one in group), strict=True)))
