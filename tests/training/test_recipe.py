"""The whole recipe on a few minutes of speech. The toy model that it makes is thrown away."""

import json
import re
import shutil
from pathlib import Path

import pytest

from engine.cli.commands import run
from engine.tutor import Tutor
from tests.corpora import corpus_rows, needs_corpora
from tests.support import THINK, clip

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


def test_training_resumes_to_the_same_usable_models(corpora, installed, tmp_path, capsys):
    def train(out, *more):
        folders = ["--out", str(tmp_path / out / "compact"), "--full-out", str(tmp_path / out / "full")]
        brief = ["--passes", "2", "--scorer-passes", "1"]
        return run(["train", *corpora, "--work", str(tmp_path / "work"), *folders, *brief, *more])

    assert train("first") == 0
    for name in ("compact", "full"):
        result = Tutor(model=tmp_path / "first" / name).score(clip("think"), THINK)
        assert (result.model, result.status != "error") == (name, True)
    for lost in ("pupil", "distilled/examples", "full/scorer-2"):
        (tmp_path / "work" / f"{lost}.pickle").unlink()
    capsys.readouterr()
    assert train("second") == 0
    assert "GMM" not in capsys.readouterr().err
    for path in (tmp_path / "first").glob("*/*"):
        assert path.read_bytes() == (tmp_path / "second" / path.parent.name / path.name).read_bytes(), path

    assert train("third", "--seed", "1") == 2
    assert "other settings" in capsys.readouterr().err


def test_the_compact_model_trains_without_whisper(corpora, tmp_path, capsys):
    command = ["train", *corpora, "--work", str(tmp_path), "--out", str(tmp_path / "out"), "--passes", "1"]
    assert run([*command, "--full-out", str(tmp_path / "full")]) == 2
    assert "model install full" in capsys.readouterr().err
    assert run([*command, "--scorer-passes", "5"]) == 0
    assert Tutor(model=tmp_path / "out").model_name == "compact"


@pytest.mark.skipif(
    not (shutil.which("espeak-ng") and Path("/usr/share/dict/spanish").exists()),
    reason="espeak-ng or its Spanish words are missing",
)
def test_another_language_is_trained_from_english(corpora, installed, tmp_path, capsys):
    rows = [row for row in corpus_rows("spanish", "train") if row["source"] == "Common Voice"][::4]
    (own := tmp_path / "spanish").mkdir()
    (own / "train.jsonl").write_text("\n".join(json.dumps(row, default=str) for row in rows))
    command = ["train", str(own), "--language", "es", "--work", str(tmp_path / "work")]
    command += ["--out", str(tmp_path / "compact"), "--full-out", str(tmp_path / "full")]
    assert run(command) == 2
    assert "--english" in capsys.readouterr().err
    assert run([*command, "--passes", "1", "--scorer-passes", "1", "--english", *corpora]) == 0
    for name in ("compact", "full"):
        result = Tutor("es", tmp_path / name).score(rows[0]["audio"], rows[0]["text"])
        assert (result.model, result.status, result.estimated) == (name, "scored", True)


def test_evaluate_writes_the_page_and_its_plots(corpora, installed, tmp_path, capsys):
    assert (
        run(["evaluate", *corpora, "--work", str(tmp_path), "--passes", "1", "--out", str(tmp_path / "docs")])
        == 0
    )
    page = capsys.readouterr().out
    assert page == (tmp_path / "docs" / "figures.md").read_text(encoding="utf-8")
    assert [(tmp_path / "docs" / plot).exists() for plot in re.findall(r"plots/\w+.png", page)] == [True] * 2
    rows = {cells[0]: cells[1:] for line in page.splitlines() if (cells := line.strip("| ").split(" | "))}
    assert all(float(cell.split()[0]) > 0.5 for cell in rows["Phone"][:3])  # both models, and an expert
    errors = {
        name: float(cells[0].rstrip("%"))
        for name, cells in rows.items()
        if re.search(", (native|mixed)", name)
    }
    assert len(errors) == 6
    assert min(errors, key=errors.get).endswith("as shipped")
