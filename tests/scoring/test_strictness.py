import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.assessment import LEVELS
from engine.paths import ASSETS
from engine.scoring.strictness import Thresholds
from engine.take.model import THRESHOLDS_FILE

MODEL = ASSETS / "en" / "compact"
SHIPPED = Thresholds.load(MODEL / THRESHOLDS_FILE)


def test_the_shipped_thresholds_rise_with_every_level(english):
    assert SHIPPED.limits.shape == (len(english.phones), LEVELS)
    assert (np.diff(SHIPPED.limits[1:]) > 0).all()


@given(st.integers(0, 2**31), st.integers(1, LEVELS - 1))
def test_a_stricter_level_flags_a_superset(seed, level):
    rng = np.random.default_rng(seed)
    phones = rng.integers(1, len(SHIPPED.limits), 500)
    confidences = rng.uniform(SHIPPED.limits.min() - 1, SHIPPED.limits.max() + 1, 500)
    gentler, stricter = (confidences < SHIPPED.limits[phones, n - 1] for n in (level, level + 1))
    assert not (gentler & ~stricter).any()
    assert np.array_equal(SHIPPED.flagged_from(phones, confidences) <= level, gentler)


def test_the_model_is_within_its_size():
    assert sum(path.stat().st_size for path in MODEL.iterdir()) <= 2_500_000
