"""The whole recipe on a few minutes of speech. The toy model that it makes is thrown away."""

import json

import pytest

from engine.cli.commands import run
from engine.tutor import Tutor
from tests.support import THINK, clip, corpus_rows, needs_corpora

pytest.importorskip("torch")
pytestmark = needs_corpora


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpora")
    for name, step in (("speechocean762", 60), ("commonvoice-en", 25)):
        rows = [json.dumps(row, default=str) for row in corpus_rows(name, "train")]
        (root / name).mkdir()
        (root / name / "train.jsonl").write_text("\n".join(rows[::step]))
        (root / name / "eval.jsonl").write_text("\n".join(rows[7 :: 4 * step]))
    return [str(folder) for folder in sorted(root.iterdir())]


def test_training_resumes_to_the_same_usable_model(corpora, tmp_path, capsys):
    def train(out, *more):
        return run(
            [
                "train",
                *corpora,
                "--work",
                str(tmp_path / "work"),
                "--out",
                str(tmp_path / out),
                "--passes",
                "2",
                "--scorer-passes",
                "1",
                *more,
            ]
        )

    assert train("first") == 0
    assert Tutor(model=tmp_path / "first").score(clip("think"), THINK).status != "error"
    for lost in ("examples", "scorer-2", "trials"):
        (tmp_path / "work" / f"{lost}.pickle").unlink()
    capsys.readouterr()
    assert train("second") == 0
    assert "GMM" not in capsys.readouterr().err
    for path in (tmp_path / "first").iterdir():
        assert path.read_bytes() == (tmp_path / "second" / path.name).read_bytes(), path.name

    assert train("third", "--seed", "1") == 2
    assert "other settings" in capsys.readouterr().err


def test_evaluate_compares_every_model(corpora, tmp_path, capsys):
    assert run(["evaluate", *corpora, "--work", str(tmp_path), "--passes", "1"]) == 0
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines()[3:]]
    errors = {row[0]: float(row[1].rstrip("%")) for row in rows}
    assert len(errors) == 5
    assert min(errors, key=errors.get) == "| Compact, mixed, as shipped"
