"""The papers' ways of finding a wrong phone, beside Elocute's."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from engine.audio.units import Ints
from engine.evaluation.probe import Probed
from engine.evaluation.statistics import Column, equal_error, error_curve, mean, table, with_interval
from engine.text.phones import PhoneSet
from engine.training.pairs import balanced_rows

# The second paper's eight phones, each by the substitute that a native says in its place.
ASKED_FOR = {"EH": "AE", "OW": "AO", "IY": "IH", "UW": "UH", "S": "TH", "D": "DH", "P": "F", "B": "V"}
_CONFIDENCE, _SVM, _COMBINED = "Confidence (posterior)", "SVM (PLP and formants)", "Those two combined"
_OUR_SVM, _OURS, _DEFAULT = "Elocute's SVM alone", "Elocute", "Elocute, at its default strictness"
_PAPER = {_CONFIDENCE: "0.83", _SVM: "0.83", _COMBINED: "0.86"}
_FEWEST_WRONG = 10


class Trials(NamedTuple):
    development: Probed  # withheld natives of the training set, with planted errors
    natives: Probed
    learners: Probed


def planted_table(models: Mapping[str, Trials], known_natives: Probed, phones: PhoneSet, seed: int) -> str:
    rng, machines = np.random.default_rng(seed), {}
    for pair in ASKED_FOR.items():
        said, asked = map(phones.number, pair)
        if len(some := balanced_rows(known_natives.phones, (said, asked), rng)):
            machine = make_pipeline(StandardScaler(), SVC())
            machines[asked] = machine.fit(known_natives.plp[some], known_natives.phones[some] == asked)
    lines = [
        ["Model", "Detector", *(phones.ipa(phones.symbols[asked]) for asked in machines), "Mean", "Paper"]
    ]
    for name, trials in models.items():
        tested, flags = trials.natives, dict[str, NDArray[np.bool_]]()
        for asked, machine in machines.items():
            rows = tested.phones == asked
            known = trials.development.where(trials.development.phones == asked)
            if len(set(known.wrong)) < 2 or not rows.any():
                continue
            svm = machine.decision_function(known.plp), machine.decision_function(tested.plp[rows])
            for title, flagged in _flag(known, tested.where(rows), svm).items():
                flags.setdefault(title, np.zeros_like(tested.wrong))[rows] = flagged
        rows = np.isin(tested.phones, list(machines))
        for title, flagged in flags.items():
            each = (
                _f_score(flagged[tested.phones == asked], tested.wrong[tested.phones == asked])
                for asked in machines
            )
            overall = with_interval(
                _mean_f, tested.speakers[rows], flagged[rows], tested.wrong[rows], tested.phones[rows]
            )
            lines.append(
                [name.capitalize(), title, *(f"{f:.2f}" for f in each), overall, _PAPER.get(title, "")]
            )
    return table(lines)


def _flag(known: Probed, tested: Probed, svm: tuple[Column, Column]) -> dict[str, NDArray[np.bool_]]:
    """Each detector's verdicts on one phone, at the threshold that gives `known` its best F-score."""
    both = [
        np.column_stack([probed.posterior, score]) for probed, score in zip((known, tested), svm, strict=True)
    ]
    combiner = make_pipeline(StandardScaler(), LinearSVC(class_weight="balanced")).fit(both[0], ~known.wrong)
    scores = {
        _CONFIDENCE: (known.posterior, tested.posterior),
        _SVM: svm,
        _COMBINED: tuple(map(combiner.decision_function, both)),
        _OUR_SVM: (known.margin, tested.margin),
        _OURS: (known.confidence, tested.confidence),
    }
    flags = {}
    for title, (development, test) in scores.items():
        cuts, alarms, hits = error_curve(development, known.wrong)
        flags[title] = test <= cuts[(hits / (1 + hits + alarms)).argmax()]
    return flags | {_DEFAULT: tested.flagged}


def _f_score(flagged: NDArray[np.bool_], wrong: NDArray[np.bool_]) -> float:
    """With right and wrong phones weighing the same."""
    if wrong.all() or not wrong.any():
        return np.nan
    hits = mean(flagged[wrong])
    return 2 * hits / (1 + hits + mean(flagged[~wrong]))


def _mean_f(flagged: NDArray[np.bool_], wrong: NDArray[np.bool_], phones: Ints) -> float:
    return float(np.nanmean([_f_score(flagged[phones == p], wrong[phones == p]) for p in np.unique(phones)]))


def learners_table(models: Mapping[str, Trials], known_learners: Probed, seed: int) -> str:
    mixtures = {}
    for phone in np.unique(known_learners.phones):
        own = known_learners.where(known_learners.phones == phone)
        groups = own.plp[~own.wrong], own.plp[own.wrong]
        if min(map(len, groups)) >= _FEWEST_WRONG:
            mixtures[phone] = [
                GaussianMixture(min(8, 1 + len(group) // 80), covariance_type="diag", random_state=seed).fit(
                    group
                )
                for group in groups
            ]
    titles = ["Posterior", "Likelihood ratio", _OUR_SVM, _OURS]
    columns = [["Equal error rate, %", *titles], ["Paper's least error", "21.3", "19.4", "", ""]]
    for name, trials in models.items():
        tested = trials.learners.where(np.isin(trials.learners.phones, list(mixtures)))
        ratios = np.zeros(len(tested.phones))
        for phone in np.unique(tested.phones):
            right, wrong = (m.score_samples(tested.plp[tested.phones == phone]) for m in mixtures[phone])
            ratios[tested.phones == phone] = right - wrong
        errors = (
            with_interval(_mean_equal_error, tested.speakers, scores, tested.wrong, tested.phones, form=".1f")
            for scores in (tested.posterior, ratios, tested.margin, tested.confidence)
        )
        columns.append([name.capitalize(), *errors])
    return table(zip(*columns, strict=True))


def _mean_equal_error(scores: Column, wrong: NDArray[np.bool_], phones: Ints) -> float:
    """Each phone has its own threshold, and weighs as its wrong examples do."""
    counts = {p: wrong[phones == p].sum() for p in np.intersect1d(phones[wrong], phones[~wrong])}
    errors = [count * equal_error(scores[phones == p], wrong[phones == p]) for p, count in counts.items()]
    return float(100 * np.sum(errors) / np.sum(list(counts.values())))
