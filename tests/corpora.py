"""Real speech, where the corpora are beside the checkout."""

import json
from pathlib import Path

import pytest

CORPORA = Path(__file__).parents[2] / "shared" / "corpora"
needs_corpora = pytest.mark.skipif(not CORPORA.is_dir(), reason="the corpora are not beside the checkout")


def corpus_rows(name, split="eval"):
    lines = (CORPORA / name / f"{split}.jsonl").read_text(encoding="utf-8").splitlines()
    return [row | {"audio": CORPORA / name / row["audio"]} for row in map(json.loads, lines)]
