"""Loose floors that catch a broken engine. The figures themselves are in docs/figures.md."""

import numpy as np

from tests.corpora import corpus_rows, needs_corpora
from tests.support import flagged

pytestmark = needs_corpora


def test_scores_follow_the_experts(either):
    rows = corpus_rows("speechocean762")[::8]
    results = [either.score(row["audio"], row["text"]) for row in rows]
    pairs = [
        (np.mean(row["total"]), r.scores.total) for row, r in zip(rows, results, strict=True) if r.scores
    ]
    assert len(pairs) > 0.95 * len(rows)
    assert np.corrcoef(np.transpose(pairs))[0, 1] > 0.7


def test_natives_get_top_grades_and_few_flags(either):
    results = [either.score(row["audio"], row["text"]) for row in corpus_rows("librispeech")[::8]]
    assert np.mean([result.grade >= 5 for result in results]) > 0.9
    phones = sum(len(word.phones) for result in results for word in result.words)
    assert sum(len(flagged(result)) for result in results) < 0.05 * phones
