"""The parts of training that need no network."""

import numpy as np
import pytest
from scipy.stats import norm

from engine.decode.transcript import SpokenWord
from engine.training.calibration import phone_limits
from engine.training.gmm import Mixtures, approximate_map
from engine.training.planting import Planter
from engine.training.spelling import fit_spelling
from engine.training.splicing import splice, spliced_order
from engine.training.trees import as_forest, fit_trees


def test_approximate_map_weighs_the_learners_counts():
    model, states = Mixtures.flat(1, 1), np.zeros(10_000, np.int32)
    native, learner = (model.accumulate(np.full((10_000, 1), x, np.float32), states) for x in (1, 5))
    assert approximate_map(native, learner, 0).means.item() == pytest.approx(1, abs=0.01)
    adapted = approximate_map(native, learner, 3)
    assert adapted.means.item() == pytest.approx((1 + 3 * 5) / 4, abs=0.01)
    assert adapted.variances.item() == pytest.approx((1 + 3 * 25) / 4 - 16, abs=0.01)


def test_mixtures_find_two_clusters():
    rng = np.random.default_rng(0)
    features = (rng.choice([-2, 3], (4000, 1)) + rng.normal(0, 0.5, (4000, 1))).astype(np.float32)
    model = Mixtures.flat(1, 1).split(rng)
    for _ in range(60):
        model = Mixtures.estimate(model.accumulate(features, np.zeros(4000, np.int32)))
    assert sorted(model.means.ravel()) == pytest.approx([-2, 3], abs=0.1)


def test_levels_run_from_two_per_cent_to_the_equal_error_point():
    rng = np.random.default_rng(0)
    phones = np.repeat([1, 2, 3], [100_000, 100_000, 5])
    wrong = rng.random(len(phones)) < 0.2
    confidences = rng.normal(size=len(phones)) - 2 * wrong + np.where(phones == 2, 10, 0)
    limits = phone_limits(phones, confidences, ~wrong, wrong, ["pause", "vowel", "stop", "vowel"])
    assert limits[1, [0, -1]] == pytest.approx([norm.ppf(0.02), -1], abs=0.05)
    assert limits[2] == pytest.approx(limits[1] + 10, abs=0.08)
    assert limits[3] == pytest.approx(limits[1], abs=0.3)  # too rare to differ from its class


def test_stored_trees_predict_as_scikit_learn_does_with_equal_priors():
    rng = np.random.default_rng(0)
    grades = rng.choice([1, 5], 6000, p=[0.1, 0.9])
    inputs = (rng.normal(size=(6000, 2)) + np.c_[grades == 5, 0 * grades]).astype(np.float32)
    bagged = fit_trees(inputs, grades, trees=20, leaves=16, seed=0)
    forest = as_forest(bagged)
    assert [forest.predict(row) for row in inputs[:50]] == pytest.approx(bagged.predict(inputs[:50]))
    assert forest.predict([0.5, 0]) == pytest.approx(3, abs=0.4)  # 4.6 under the real priors


def test_a_planted_error_is_never_an_accepted_form(english):
    planter, rng, word = Planter(english), np.random.default_rng(0), english.word("bath")
    plants = [
        p for _ in range(1000) if (p := planter.plant(word.pronunciations[0], word.pronunciations, rng))
    ]
    assert ("B", "AE1", "T") in {plant.asked for plant in plants}
    assert not {plant.asked for plant in plants} & set(word.pronunciations)


def test_a_splice_changes_exactly_the_frames_that_it_labels(english):
    words = [
        SpokenWord(n, english.word(text), english.word(text).pronunciations[0], [(t, t + 10) for t in times])
        for n, (text, times) in enumerate([("thick", (0, 10, 20)), ("sea", (30, 40))])
    ]
    outcomes = (splice(50, words, english.phones, np.random.default_rng(seed)) for seed in range(99))
    spliced, plants = next(o for o in outcomes if list(o[1]) == [0] and o[1][0].position == 0)
    assert english.phones.symbols[plants[0].said] == "S"
    assert spliced.tolist() == [*range(30, 40), *range(10, 50)]


def test_spliced_frames_are_whole_phones_that_learners_confuse(english):
    phones, changed = english.phones, set()
    said = np.array([phones.number(symbol) for symbol in ["TH", "IH", "K", "S", "IY"]], np.int32)
    frames = said.repeat(9)
    for seed in range(60):
        heard = frames[spliced_order(frames, phones, np.random.default_rng(seed), 45)].reshape(5, 9)
        assert (heard == heard[:, :1]).all()
        changed |= {
            (phones.symbols[a], phones.symbols[b]) for a, b in zip(said, heard[:, 0], strict=True) if a != b
        }
    assert changed == {("TH", "S"), ("S", "TH"), ("IH", "IY"), ("IY", "IH")}


def test_letter_to_sound_learns_from_a_small_lexicon(english, tmp_path):
    lines = (english.folder / "lexicon.txt").read_text().splitlines(keepends=True)
    (tmp_path / "lexicon.txt").write_text("".join(lines[::50]))
    error = fit_spelling(
        type(english.lexicon)(tmp_path / "lexicon.txt"), english.phones, tmp_path / "spelling.npz", 0
    )
    assert 0.05 < error < 0.25
