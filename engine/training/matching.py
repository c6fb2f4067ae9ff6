"""Fits the trees that tell an attempt at a text from other speech, on withheld speakers."""

import logging
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold

from engine.decode.grammar import Grammar
from engine.scoring.forest import Forest
from engine.scoring.match import measure_match
from engine.take.listener import Sound, align_reading
from engine.text.language import Language
from engine.training.corpus import Recording, spoken_words
from engine.training.hearing import Hearing
from engine.training.trees import as_forest, fit_trees

log = logging.getLogger(__name__)

_REFUSED_READINGS, _REFUSED_ANSWERS = 0.008, 0.01  # of learners who said the right sentence
_GRAMMAR_SIZES = (4, 30, 200)


class Trial(NamedTuple):
    speaker: str
    ratios: list[float]
    right: bool
    for_readings: bool
    for_answers: bool
    learner_sentence: bool


class MatchTrials:
    def __init__(self, hearing: Hearing, language: Language, seed: int) -> None:
        self._hearing, self._language = hearing, language
        rng = np.random.default_rng(seed)
        others = [r for r in hearing.recordings if not r.withheld]
        self._texts = [spoken_words(others[i].tokens[:12]) for i in rng.permutation(len(others))[:1500]]
        self._single_words = sorted({word for text in self._texts for word in text if len(word) > 3})
        self._grammars = [
            Grammar.from_choices(
                [" ".join(self._texts[i]) for i in rng.permutation(len(self._texts))[:size]], language
            )
            for size in _GRAMMAR_SIZES * 2
        ]

    def make(self) -> list[Trial]:
        return self._hearing.each(
            "match trials", [r for r in self._hearing.recordings if r.withheld], self._trials
        )

    def _trials(self, recording: Recording, rng: np.random.Generator) -> list[Trial]:
        hearing, trials = self._hearing, []

        def trial(
            sound: Sound, words: list[str], right: bool, uses: tuple[bool, bool], typical: bool = False
        ) -> None:
            transcript = align_reading(
                sound, self._language.read(" ".join(words)).tokens, self._language.phones
            )
            ratios = measure_match(transcript, sound.posteriors, self._language.phones).ratios()
            trials.append(Trial(recording.speaker, ratios, right, *uses, typical))

        sentence = hearing.whole(recording) if recording.ratings else hearing.phrases(recording, rng)[0]
        said = spoken_words(recording.tokens[sentence.tokens])
        for augment in (False, True) if recording.ratings else (rng.random() < 0.5,):
            sound = hearing.hear(sentence, rng, augment)
            other = self._texts[rng.integers(len(self._texts))]
            trial(sound, said, True, (True, True), bool(recording.ratings) and not augment)
            if rng.random() < 0.4:  # the reader stopped early, or said more than was asked
                trial(
                    sound,
                    said + other if rng.random() < 0.7 else said[: 1 + 2 * len(said) // 3],
                    True,
                    (True, False),
                )
            if len(set(said) & set(other)) < 2:
                trial(sound, other if rng.random() < 0.9 else other[-1:], False, (True, False))
            nearest = self._grammars[rng.integers(len(self._grammars))].best_answer(
                sound.posteriors.emissions
            )
            if nearest and nearest.text.split() != said:
                trial(sound, nearest.text.split(), False, (False, True))

        single = hearing.single_word(recording, rng)
        sound, said = (
            hearing.hear(single, rng, rng.random() < 0.3),
            spoken_words(recording.tokens[single.tokens]),
        )
        wrong = self._single_words[rng.integers(len(self._single_words))]
        if wrong[:2] != said[0][:2]:
            trial(sound, said, True, (True, True))
            trial(sound, [wrong], False, (True, True))
        return trials


def fit_matching(trials: list[Trial], seed: int) -> tuple[Forest, Forest]:
    """For readings, and for a grammar's best answer, which fits better even when it is wrong."""
    return (
        _fit([trial for trial in trials if trial.for_readings], _REFUSED_READINGS, seed),
        _fit([trial for trial in trials if trial.for_answers], _REFUSED_ANSWERS, seed),
    )


def _fit(trials: list[Trial], refused_share: float, seed: int) -> Forest:
    speakers, inputs, right, _, _, typical = map(np.array, zip(*trials, strict=True))
    unseen = np.empty(len(trials))
    for train, test in GroupKFold(min(4, len(set(speakers)))).split(inputs, groups=speakers):
        unseen[test] = fit_trees(inputs[train], right[train], 30, 32, seed).predict(inputs[test])
    cut = float(np.clip(np.quantile(unseen[typical], refused_share), 0.15, 0.6))
    log.info(
        "cut %.2f: %.3f of learners and %.3f of wrong texts refused",
        cut,
        (unseen[typical] <= cut).mean(),
        (unseen[~right] <= cut).mean(),
    )
    return as_forest(fit_trees(inputs, right, 30, 32, seed), offset=-cut)
