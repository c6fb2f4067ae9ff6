"""Linear models of a whole sentence's mean values, which temper the networks' sentence scores.

The networks tell a native mostly by the corpus. Here the speakers who count most are natives and
foreigners of one corpus, between whom only the accent differs.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

from engine.audio.units import Floats
from engine.scoring.learned import Output
from engine.training.examples import Example

_RIDGE, _PENALTY = 1000, 0.005
_UNRATED_WEIGHT, _UNMIXED_WEIGHT, _FOREIGN_WEIGHT = 0.3, 0.1, 2.5
_FEWEST_PHONES = 8


def fit_overall(examples: Sequence[Example]) -> Floats:
    """(values + 1, outputs from TOTAL on): the bias comes last."""
    usable = [e for e in examples if len(e.labels) >= _FEWEST_PHONES and not (e.rated and e.planted)]
    means = np.array([e.features.values.mean(axis=0, dtype=np.float32) for e in usable])
    labels = np.array([e.labels[0] for e in usable])
    rated, planted = np.array([(e.rated, e.planted) for e in usable]).T
    scaler = StandardScaler().fit(means)
    inputs, models = scaler.transform(means), []
    for output in range(Output.TOTAL, Output.NATIVE):
        known = ~np.isnan(labels[:, output])
        weights = np.where(rated, 1, _UNRATED_WEIGHT)
        models.append(Ridge(_RIDGE).fit(inputs[known], labels[known, output], weights[known]))

    native, corpora = labels[:, Output.NATIVE] == 1, np.array([e.speaker.split("/")[0] for e in usable])
    mixed = np.isin(corpora, np.intersect1d(corpora[native], corpora[~native]))
    weights = np.where(mixed, np.where(native, 1, _FOREIGN_WEIGHT), _UNMIXED_WEIGHT)
    models.append(
        LogisticRegression(C=_PENALTY, max_iter=300).fit(
            inputs[~planted], native[~planted], weights[~planted]
        )
    )

    slopes = np.column_stack([model.coef_.ravel() / scaler.scale_ for model in models])
    biases = np.hstack([model.intercept_ for model in models]) - scaler.mean_ @ slopes
    return np.vstack([slopes, biases]).astype(np.float32)
