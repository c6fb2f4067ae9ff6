"""First alignments, from a GMM-HMM that is flat-started on natives and adapted to learners."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

from engine.audio.units import Floats, Ints
from engine.decode.graph import START, phone_loop, state_count, states_of
from engine.decode.viterbi import Search
from engine.text.phones import PAUSE, PhoneSet
from engine.training.alignment import Alignment, align
from engine.training.cepstra import Cepstra, speaker_cepstra
from engine.training.corpus import Recording
from engine.training.gmm import Mixtures, Statistics, approximate_map

log = logging.getLogger(__name__)

_ACOUSTIC_SCALE = 0.25  # overlapping frames and their deltas count the same evidence several times
_PHONE_COST = 3.0
_QUIET_BONUS = 1.5  # without it, the phones at a sentence's ends learn to swallow silence
_WARPS = (0.76, 0.84, 0.92, 1.0, 1.08)
_PASSES_AT_EACH_SIZE = (10, 5, 4, 2, 3)  # 1, 2, 4, 8 and 16 components
_WEIGHTS = (0, 0.25, 0.5, 1, 2, 4, 8)
_NATIVE_LOSS_ALLOWED = 1.03


class Bootstrap:
    def __init__(self, recordings: Sequence[Recording], phones: PhoneSet, seed: int) -> None:
        self._recordings = recordings
        self._phones = phones
        self._rng = np.random.default_rng(seed)
        self._speakers: dict[str, list[Recording]] = defaultdict(list)
        for recording in recordings:
            self._speakers[recording.speaker].append(recording)
        self._cepstra: dict[str, Cepstra] = {}
        for group in tqdm(self._speakers.values(), "cepstra"):
            self._extract(group, 1.0)

    def alignments(self) -> dict[str, Alignment]:
        model = self.adapt(*self.train_native())
        found = {r.key: self._align(model, r) for r in tqdm(self._recordings, "GMM alignments")}
        return {key: alignment for key, alignment in found.items() if alignment}

    def train_native(self) -> tuple[Mixtures, Statistics]:
        natives = self._sample(native=True, withheld=False, count=1400)
        # Short recordings first: an even split of a long one is too far from the truth.
        short = sorted(natives, key=lambda r: len(r.pcm))[:600]
        features = np.concatenate([self._cepstra[r.key].values for r in short])
        model = Mixtures.flat(state_count(len(self._phones)), features.shape[1])
        statistics = model.accumulate(features, np.concatenate([self._even_split(r) for r in short]))
        for size, passes in enumerate(tqdm(_PASSES_AT_EACH_SIZE, "native GMM")):
            for number in range(passes):
                model = Mixtures.estimate(statistics)
                model = model.split(self._rng) if size and not number else model
                statistics = self._statistics(model, natives if size > 2 else short)
        return Mixtures.estimate(statistics), statistics

    def adapt(self, model: Mixtures, native: Statistics) -> Mixtures:
        """Takes the weight with the fewest errors on learners that hardly harms natives."""
        learners = self._sample(native=False, withheld=False, count=2000)
        checks = [self._sample(native=native, withheld=True, count=150) for native in (True, False)]
        if not learners or not all(checks):
            return model
        for group in tqdm([g for g in self._speakers.values() if g[0].ratings], "vocal tract lengths"):
            self._extract(group, max(_WARPS, key=lambda warp: _fit(model, speaker_cepstra(group[:6], warp))))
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

    def emissions(self, model: Mixtures, recording: Recording) -> Floats:
        cepstra = self._cepstra[recording.key]
        emissions = model.emissions(cepstra.values) * np.float32(_ACOUSTIC_SCALE)
        emissions[cepstra.quiet, PAUSE] += _QUIET_BONUS
        return emissions

    def _extract(self, group: list[Recording], warp: float) -> None:
        self._cepstra |= zip((r.key for r in group), speaker_cepstra(group, warp), strict=True)

    def _sample(self, native: bool, withheld: bool, count: int) -> list[Recording]:
        group = [r for r in self._recordings if r.withheld == withheld and (r.native if native else r.ratings)]
        return [group[i] for i in self._rng.permutation(len(group))[:count]]

    def _align(self, model: Mixtures, recording: Recording) -> Alignment | None:
        return align(recording, self.emissions(model, recording), self._phones)

    def _statistics(self, model: Mixtures, recordings: list[Recording]) -> Statistics:
        aligned = [(self._cepstra[r.key].values, a.targets) for r in recordings if (a := self._align(model, r))]
        return model.accumulate(*map(np.concatenate, zip(*aligned, strict=True)))

    def _expected(self, recording: Recording) -> list[int]:
        words = [word for token in recording.tokens for word in token.readings[0]]
        return [self._phones.number(symbol) for word in words for symbol in word.pronunciations[0]]

    def _even_split(self, recording: Recording) -> Ints:
        """The flat start: states share the loud part of the recording equally."""
        loud = np.flatnonzero(~self._cepstra[recording.key].quiet)
        states = states_of(np.array(self._expected(recording), np.int32)).ravel()
        split = np.zeros_like(self._cepstra[recording.key].quiet, np.int32)
        split[loud] = states[np.arange(len(loud)) * len(states) // len(loud)]
        return split

    def _phone_error(self, model: Mixtures, recordings: list[Recording]) -> float:
        errors = length = 0
        for recording in recordings:
            search = Search(phone_loop(len(self._phones), _PHONE_COST))
            search.advance(self.emissions(model, recording))
            path = search.path_to(START)
            heard = path.arcs[path.arcs != PAUSE].tolist() if path else []
            expected = self._expected(recording)
            errors, length = errors + Levenshtein.distance(heard, expected), length + len(expected)
        return errors / length


def _fit(model: Mixtures, cepstra: list[Cepstra]) -> float:
    """How much the speech looks like the model's speakers, whatever it says."""
    return float(model.emissions(np.concatenate([c.values[~c.quiet] for c in cepstra])).max(axis=1).mean())
