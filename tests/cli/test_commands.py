import json
import shutil
import subprocess
import sys

import pytest

from engine.cli.commands import run
from engine.course.sample import SAMPLE_AUDIO, SAMPLE_TEXT
from engine.paths import ASSETS, ROOT
from tests.support import SPEECH

SCORE = ["score", str(SAMPLE_AUDIO), "--text", SAMPLE_TEXT]


def results(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_holds_the_documented_fields(capsys):
    assert run([*SCORE, "--json", "--strictness", "3", "--language", "en-US"]) == 0
    (result,) = results(capsys)
    head = {
        key: result[key] for key in ("schema", "id", "status", "message", "model", "language", "strictness")
    }
    assert list(head.values()) == [1, None, "scored", None, "compact", "en-US", 3]
    assert set(result["scores"]) == {"total", "accuracy", "fluency", "prosody", "completeness"}
    assert set(result["machine"]) == {"posterior", "duration", "rate"}
    assert set(result["sentences"][0]) >= {"text", "start", "end", "grade", "grade_expected"}
    assert set(result["words"][1]) >= {"text", "start", "end", "miscue", "score", "stress_score", "added"}
    assert set(result["words"][1]["phones"][0]) == {
        "phone",
        "start",
        "end",
        "score",
        "flagged_from",
        "heard",
        "judged",
    }
    assert result["words"][-1]["stress"] == {"expected": 1, "heard": 1}


def test_the_report_marks_the_mistake_without_colour_and_keeps_text_as_text(capsys):
    assert run([*SCORE[:3], SAMPLE_TEXT.replace("is ", "x[red]y{IH Z} ")]) == 0
    report = capsys.readouterr().out
    assert "[θ] ɝ d" in report
    assert "/θ/ sounded like /s/" in report
    assert "x[red]y" in report


def test_a_bad_batch_row_does_not_stop_the_rest(capsys, tmp_path):
    shutil.copy(SAMPLE_AUDIO, tmp_path / "é.flac")
    good = json.dumps({"id": 7, "audio": "é.flac", "text": SAMPLE_TEXT, "other": 1}, ensure_ascii=False)
    rows = [
        good,
        "",
        "{oops",
        "[]",
        '{"id": "b", "audio": "gone.wav", "text": "a"}',
        '{"id": "c", "audio": "é.flac"}',
        good,
    ]
    (tmp_path / "batch.jsonl").write_text("\r\n".join(rows), encoding="utf-8-sig", newline="")
    assert run(["score", "--batch", str(tmp_path / "batch.jsonl"), "--json"]) == 1
    answers = results(capsys)
    assert [answer["id"] for answer in answers] == [7, None, None, "b", "c", 7]
    assert [answer["status"] for answer in answers] == ["scored", *["error"] * 4, "scored"]
    assert answers[3]["message"].startswith("Line 5: Cannot read")
    assert answers[0] == answers[-1]


@pytest.mark.parametrize("command", [["score"], ["recognize", "--choice", "A ship.", "--choice", "A fish."]])
def test_standard_input_is_answered_line_by_line(command):
    call = [sys.executable, str(ROOT / "main.py"), *command, "--batch", "-", "--json"]
    with subprocess.Popen(
        call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=SPEECH
    ) as engine:
        for number in range(2):
            print(
                json.dumps({"id": number, "audio": "fish.opus", "text": "A fish."}),
                file=engine.stdin,
                flush=True,
            )
            answer = json.loads(engine.stdout.readline())
            assert (answer["id"], answer["text"]) == (number, "A fish.")
            assert answer["grade"] >= 4
    assert engine.returncode == 0


def test_the_full_model_becomes_the_default_once_installed(capsys, checkpoint):
    def used(*options):
        assert run([*SCORE, "--json", *options]) == 0
        return results(capsys)[0]["model"]

    assert used() == "compact"
    assert run(["model", "list"]) == 0
    assert "not installed; `elocute model install full` downloads 82 MB" in capsys.readouterr().out
    assert run(["model", "install", "full", "--from", str(checkpoint.parent)]) == 0
    assert run(["model", "list"]) == 0
    assert "installed in" in capsys.readouterr().out
    assert (used(), used("--model", "compact"), used("--model", str(ASSETS / "en" / "full"))) == (
        "full",
        "compact",
        "full",
    )


def test_pronounce(capsys):
    assert run(["pronounce", "At 8:00, Blenkworth", "--json"]) == 0
    words = results(capsys)[0]["words"]
    assert [(w["text"], w["guessed"]) for w in words] == [
        ("At", False),
        ("eight", False),
        ("o'clock", False),
        ("Blenkworth", True),
    ]
    assert words[1]["phones"] == ["EY1", "T"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score", "gone.wav", "--text", "a"], "gone.wav"),
        (["score", __file__, "--text", "a"], "is not WAV"),
        (SCORE[:2], "--text"),
        ([*SCORE[:3], "🙂"], "no words"),
        ([*SCORE, "--strictness", "21"], "from 1 to 20"),
        ([*SCORE, "--language", "tlh"], "no language “tlh”"),
        ([*SCORE, "--model", "full"], "Run `elocute model install full`"),
        ([*SCORE, "--model", str(ASSETS)], "missing, damaged or outdated"),
        (["model", "install", "full", "--from", "gone"], "gone"),
        (["model", "install", "full", "--from", str(SPEECH)], "model.safetensors"),
        (["model", "install", "full", "--from", __file__], "checksum is wrong"),
        (["score", "--batch", "gone.jsonl"], "gone.jsonl"),
        (["recognize", str(SAMPLE_AUDIO), "--grammar", __file__], "Line 1 of the grammar"),
        (["sing"], "invalid choice"),
    ],
)
def test_unusable_input_gets_one_line(capsys, arguments, cause):
    assert run(arguments) == 2
    out, error = capsys.readouterr()
    assert (out, len(error.splitlines())) == ("", 1)
    assert cause in error
