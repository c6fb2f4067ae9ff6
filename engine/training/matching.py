"""Fits the gates that tell an attempt at a text from other speech."""

import logging
from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from engine.acoustic.sound import Sound
from engine.audio.units import Floats
from engine.decode.grammar import Grammar
from engine.decode.transcript import align_reading
from engine.scoring.features import Describer
from engine.scoring.grade import ScoredPhones
from engine.scoring.learned import Scorer
from engine.scoring.match import Gate, measure_match
from engine.text.language import Language
from engine.training.corpus import Recording, spoken_words
from engine.training.hearing import Hearing

log = logging.getLogger(__name__)

_RIGHT_REFUSED = 0.012
# Its bounds: of learners' sentences paired with another text, and with the nearest of a large grammar.
_WRONG_READINGS_REFUSED, _WRONG_ANSWERS_REFUSED = (0.98, 0.985), (0.86, 0.94)
_SMALL_GRAMMAR, _LARGE_GRAMMAR = 4, 400
_SENTENCE, _NATIVE_ROUNDS = 4, 12  # words, and hearings of each sentence where there are few
_POOR_BELOW = 5.5  # the experts' total


class Trial(NamedTuple):
    evidence: Floats
    right: bool
    for_readings: bool
    for_answers: bool
    typical: bool  # a new learner's whole sentence, as it was recorded


class MatchTrials:
    def __init__(
        self, hearing: Hearing, language: Language, scorer: Scorer, describer: Describer, seed: int
    ) -> None:
        self._hearing, self._language, self._scorer, self._describer = hearing, language, scorer, describer
        rng = np.random.default_rng(seed)
        known = [
            r
            for r in hearing.recordings
            if not r.withheld
            and (len(r.tokens) >= _SENTENCE if language.estimated else r.ratings or rng.random() < 0.2)
        ]
        self._texts = [spoken_words(recording.tokens[:12]) for recording in known]
        self._single_words = sorted({word for text in self._texts for word in text if len(word) > 3})
        self._grammars = [
            (
                size,
                Grammar.from_choices(
                    [" ".join(self._texts[i]) for i in rng.permutation(len(known))[:size]], language
                ),
            )
            for size in (_SMALL_GRAMMAR, _LARGE_GRAMMAR, _LARGE_GRAMMAR) * 2
        ]

    def make(self, young: Hearing) -> list[Trial]:
        """From withheld speakers and, as few of those read badly, the young model on poor readers."""
        hearing = self._hearing
        withheld = [r for r in hearing.recordings if r.withheld]
        poor = [
            r
            for r in hearing.recordings
            if r.ratings and not r.withheld and np.mean(r.ratings["total"]) < _POOR_BELOW
        ]
        return [
            *hearing.each("match trials", withheld, partial(self._trials, hearing)),
            *young.each("poor readers", poor, partial(self._trials, young)),
        ]

    def of_natives(self) -> list[Trial]:
        sentences = [r for r in self._hearing.recordings if r.withheld and len(r.tokens) >= _SENTENCE]
        return self._hearing.each(
            "match trials", sentences * _NATIVE_ROUNDS, partial(self._trials, self._hearing)
        )

    def _trials(self, hearing: Hearing, recording: Recording, rng: np.random.Generator) -> list[Trial]:
        trials = []

        def trial(
            sound: Sound, words: list[str], right: bool, uses: tuple[bool, bool], typical: bool = False
        ) -> None:
            if (evidence := self._evidence(sound, words)) is not None:
                trials.append(Trial(evidence, right, *uses, typical))

        sentence = hearing.whole(recording) if recording.ratings else hearing.phrases(recording, rng)[0]
        said = spoken_words(recording.tokens[sentence.tokens])
        new_learner = recording.withheld and (bool(recording.ratings) or self._language.estimated)
        for augment in (False, True) if new_learner else (not recording.ratings and rng.random() < 0.5,):
            sound, typical = hearing.hear(sentence, rng, augment), new_learner and not augment
            other, another = (self._texts[i] for i in rng.integers(len(self._texts), size=2))
            trial(sound, said, True, (True, True), typical)
            if rng.random() < 0.4:  # the reader stopped early, or said more than was asked
                longer = said + other + another * int(rng.integers(3))
                trial(
                    sound,
                    longer if rng.random() < 0.7 else said[: 1 + 2 * len(said) // 3],
                    True,
                    (True, False),
                )
            if len(set(said) & set(other)) < 2:
                trial(sound, other, False, (True, False), typical)
            if rng.random() < 0.15 and not set(said) & set(another):
                trial(sound, another[-1:] if rng.random() < 0.5 else another + other, False, (True, False))
            size, grammar = self._grammars[rng.integers(len(self._grammars))]
            nearest = next(iter(grammar.answers(sound.posteriors.emissions)), None)
            if nearest and nearest.text.split() != said:
                trial(sound, nearest.text.split(), False, (False, True), typical and size == _LARGE_GRAMMAR)

        single = hearing.single_word(recording, rng)
        sound, said = (
            hearing.hear(single, rng, rng.random() < 0.3),
            spoken_words(recording.tokens[single.tokens]),
        )
        wrong = self._single_words[rng.integers(len(self._single_words))]
        if recording.withheld and wrong[:2] != said[0][:2]:
            trial(sound, said, True, (True, True))
            trial(sound, [wrong], False, (True, True))
        return trials

    def _evidence(self, sound: Sound, words: list[str]) -> Floats | None:
        phones, tokens = self._language.phones, self._language.read(" ".join(words)).tokens
        transcript = align_reading(sound.posteriors.emissions, tokens, phones)
        if not transcript.words:
            return None
        features = self._describer.describe(transcript, sound)
        scored = ScoredPhones.of(features, self._scorer.score(features).outputs)
        return measure_match(transcript, len(tokens), scored, sound.posteriors, phones).evidence()


def fit_gates(trials: list[Trial], like: tuple[Gate | None, Gate | None] = (None, None)) -> tuple[Gate, Gate]:
    """For readings, and for a grammar's best answer, which fits better even when it is wrong.

    Gates to be `like` lend their weights, and only where to refuse is fitted.
    """
    return (
        _fit([trial for trial in trials if trial.for_readings], _WRONG_READINGS_REFUSED, like[0]),
        _fit([trial for trial in trials if trial.for_answers], _WRONG_ANSWERS_REFUSED, like[1]),
    )


def _fit(trials: list[Trial], refused_shares: tuple[float, float], like: Gate | None) -> Gate:
    evidence, right, _, _, typical = map(np.array, zip(*trials, strict=True))
    if like:
        weights = like.weights[:-1]
    else:
        mean, spread = evidence.mean(axis=0), evidence.std(axis=0) + 1e-6
        weights = LogisticRegression(max_iter=1000).fit((evidence - mean) / spread, right).coef_[0] / spread
    scores = evidence @ weights
    cut = np.clip(
        np.quantile(scores[right], _RIGHT_REFUSED), *np.quantile(scores[typical & ~right], refused_shares)
    )
    for name, group in (("typical", typical), ("other", ~typical)):
        shares = [(scores[group & (right == wanted)] <= cut).mean() for wanted in (True, False)]
        log.info("%s trials: %.3f of right texts and %.3f of wrong ones refused", name, *shares)
    return Gate(np.append(weights, -cut).astype(np.float32))
