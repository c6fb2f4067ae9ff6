"""First alignments, from a GMM-HMM that is flat-started on natives and adapted to learners."""

import logging
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

from engine.audio.units import Ints
from engine.decode.graph import START, phone_loop, state_count, states_of
from engine.decode.viterbi import Search
from engine.text.phones import PAUSE, PhoneSet
from engine.training.alignment import Alignment, align
from engine.training.cepstra import GmmFeatures
from engine.training.corpus import Recording
from engine.training.gmm import Mixtures, Statistics, approximate_map

log = logging.getLogger(__name__)

_PHONE_COST = 3.0
_PASSES_AT_EACH_SIZE = (10, 5, 4, 2, 3)  # 1, 2, 4, 8 and 16 components
_WEIGHTS = (0, 0.25, 0.5, 1, 2, 4, 8)
_NATIVE_LOSS_ALLOWED = 1.03


class Bootstrap:
    def __init__(self, recordings: Sequence[Recording], phones: PhoneSet, seed: int) -> None:
        self._recordings = recordings
        self._phones = phones
        self._rng = np.random.default_rng(seed)
        self._features = GmmFeatures(recordings)

    def models(self) -> tuple[Mixtures, Mixtures]:
        """The native model, and the one adapted to learners."""
        native, statistics = self._train_native()
        self._features.fit_vocal_tracts(native)
        return native, self._adapt(native, statistics)

    def alignments(self, model: Mixtures) -> dict[str, Alignment]:
        found = {r.key: self._align(model, r) for r in tqdm(self._recordings, "GMM alignments")}
        return {key: alignment for key, alignment in found.items() if alignment}

    def _train_native(self) -> tuple[Mixtures, Statistics]:
        natives = self._sample(native=True, withheld=False, count=1400)
        # Short recordings first: an even split of a long one is too far from the truth.
        short = sorted(natives, key=lambda r: len(r.pcm))[:600]
        features = np.concatenate([self._features[r].values for r in short])
        model = Mixtures.flat(state_count(len(self._phones)), features.shape[1])
        statistics = model.accumulate(features, np.concatenate([self._even_split(r) for r in short]))
        for size, passes in enumerate(tqdm(_PASSES_AT_EACH_SIZE, "native GMM")):
            for number in range(passes):
                model = Mixtures.estimate(statistics)
                model = model.split(self._rng) if size and not number else model
                statistics = self._statistics(model, natives if size > 2 else short)
        return Mixtures.estimate(statistics), statistics

    def _adapt(self, model: Mixtures, native: Statistics) -> Mixtures:
        """Takes the weight with the fewest errors on learners that hardly harms natives."""
        learners = self._sample(native=False, withheld=False, count=2000)
        checks = [self._sample(native=native, withheld=True, count=150) for native in (True, False)]
        if not learners or not all(checks):
            return model
        for _ in tqdm(range(5), "adapt to learners"):
            learner = self._statistics(model, learners)
            model = approximate_map(native, learner, 1)
        errors = {}
        for weight in tqdm(_WEIGHTS, "line search"):
            errors[weight] = [self._phone_error(approximate_map(native, learner, weight), c) for c in checks]
            log.info("weight %g: phone error %.3f on natives, %.3f on learners", weight, *errors[weight])
        harmless = [w for w in _WEIGHTS if errors[w][0] <= _NATIVE_LOSS_ALLOWED * errors[0][0]]
        weight = min(harmless, key=lambda w: errors[w][1])
        log.info("chose weight %g", weight)
        return approximate_map(native, learner, weight)

    def _sample(self, native: bool, withheld: bool, count: int) -> list[Recording]:
        group = [
            r for r in self._recordings if r.withheld == withheld and (r.native if native else r.ratings)
        ]
        return [group[i] for i in self._rng.permutation(len(group))[:count]]

    def _align(self, model: Mixtures, recording: Recording) -> Alignment | None:
        return align(recording, self._features.emissions(model, recording), self._phones)

    def _statistics(self, model: Mixtures, recordings: list[Recording]) -> Statistics:
        aligned = [(self._features[r].values, a.targets) for r in recordings if (a := self._align(model, r))]
        return model.accumulate(*map(np.concatenate, zip(*aligned, strict=True)))

    def _expected(self, recording: Recording) -> list[int]:
        words = [word for token in recording.tokens for word in token.readings[0]]
        return [self._phones.number(symbol) for word in words for symbol in word.pronunciations[0]]

    def _even_split(self, recording: Recording) -> Ints:
        """The flat start: states share the loud part of the recording equally."""
        loud = np.flatnonzero(~self._features[recording].quiet)
        states = states_of(np.array(self._expected(recording), np.int32)).ravel()
        split = np.zeros_like(self._features[recording].quiet, np.int32)
        split[loud] = states[np.arange(len(loud)) * len(states) // len(loud)]
        return split

    def _phone_error(self, model: Mixtures, recordings: list[Recording]) -> float:
        errors = length = 0
        for recording in recordings:
            search = Search(phone_loop(len(self._phones), _PHONE_COST))
            search.advance(self._features.emissions(model, recording))
            path = search.path_to(START)
            heard = path.arcs[path.arcs != PAUSE].tolist() if path else []
            expected = self._expected(recording)
            errors, length = errors + Levenshtein.distance(heard, expected), length + len(expected)
        return errors / length


def first_alignments(recordings: Sequence[Recording], phones: PhoneSet, seed: int) -> dict[str, Alignment]:
    bootstrap = Bootstrap(recordings, phones, seed)
    return bootstrap.alignments(bootstrap.models()[1])
