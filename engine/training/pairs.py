"""Fits a support vector machine for each phone and each of its usual substitutes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import MiniBatchKMeans
from sklearn.svm import LinearSVC

from engine.audio.units import Ints
from engine.scoring.pairs import PairClassifiers
from engine.text.phones import PhoneSet
from engine.training.measured import Measured

_LANDMARKS = 128
_GAMMA = 0.2  # over the number of features
_PENALTY = 3.0
_MOST_EXAMPLES = 1500  # of each phone of a pair


def confusable_pairs(phones: PhoneSet) -> list[tuple[int, int]]:
    numbered = (
        (phones.number(symbol), phones.number(other))
        for symbol in phones.symbols[1:]
        for other in phones.confused_with(symbol)
    )
    return sorted({(min(pair), max(pair)) for pair in numbered})


def balanced_rows(said: Ints, pair: Sequence[int], rng: np.random.Generator) -> NDArray[np.intp]:
    """As many of the one phone as of the other, as the paper trains."""
    groups = [np.flatnonzero(said == phone) for phone in pair]
    count = min(_MOST_EXAMPLES, *map(len, groups))
    return np.concatenate([rng.choice(group, count, replace=False) for group in groups])


def fit_pairs(measured: Sequence[Measured], phones: PhoneSet, seed: int) -> PairClassifiers:
    rng = np.random.default_rng(seed)
    natives = [one for one in measured if one.native and not one.withheld]
    spectra = np.concatenate([one.acoustics.spectra[one.trusted] for one in natives])
    said = np.concatenate([one.phones[one.trusted] for one in natives])
    rows = {pair: some for pair in confusable_pairs(phones) if len(some := balanced_rows(said, pair, rng))}
    centre, gain = spectra.mean(axis=0), np.sqrt(np.float32(_GAMMA) / spectra.shape[1]) / spectra.std(axis=0)
    points = (spectra[rng.permutation(np.concatenate(list(rows.values())))[:30_000]] - centre) * gain
    landmarks = MiniBatchKMeans(_LANDMARKS, random_state=seed).fit(points).cluster_centers_.astype(np.float16)
    unfitted = PairClassifiers(
        centre, gain.astype(np.float32), landmarks, landmarks[:0], np.array(list(rows), np.int32).T
    )
    # Nyström's map, under which a linear machine is the RBF machine on these landmarks.
    values, vectors = np.linalg.eigh(unfitted.kernels(landmarks / unfitted.gain + centre).astype(float))
    whiten = vectors / np.sqrt(values.clip(1e-3))
    weights = []
    for (first, _), some in rows.items():
        machine = LinearSVC(C=_PENALTY, dual=False, tol=1e-2)
        machine.fit(unfitted.kernels(spectra[some]) @ whiten, said[some] == first)
        weights.append(np.append(whiten @ machine.coef_[0], machine.intercept_))
    return replace(unfitted, weights=np.array(weights, np.float16).T)
