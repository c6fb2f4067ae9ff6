from engine.cli.commands import run
from engine.paths import LESSONS
from tests.authoring.support import write_guide

FAULTY = '''title = "Faults"
focus = ["TH", "QX"]
pass_grade = "four"

[[exercise]]
text = """
[[exercise]]
I read about Blenkworth."""
picture = "missing.png"

[[exercise]]
txet = "Hello."

[[exercise]]
prompt = "Which?"
choices = ["Two.", "Too.", "你好"]
answer = "Tow."

[[exercise]]
[[exercise.turn]]
name = "start"
prompt = "Hello."
audio = "../secret.wav"
replies = [
    { text = "Hi." },
    { text = "Bye.", next = "strat" },
]
'''


def check(capsys, *paths):
    status = run(["lesson", "check", *map(str, paths)])
    return status, capsys.readouterr().out.splitlines()


def test_every_problem_is_listed_at_once_with_its_line_and_a_fix(tmp_path, capsys):
    (path := tmp_path / "faults.toml").write_text(FAULTY, encoding="utf-8")
    status, lines = check(capsys, path)
    expected = [
        ("2: error", "“QX” is not a sound"),
        ("3: error", "a whole number, without quotes"),
        ("6: warning", "read{R EH1 D} or read{R IY1 D}"),
        ("6: warning", "Blenkworth{B L"),
        ("9: error", "missing.png"),
        ("11: error", "nothing to say"),
        ("12: warning", "Did you mean “text”?"),
        ("16: error", "cannot be read as English"),
        ("16: warning", "“Two.” and “Too.” can sound the same"),
        ("17: error", "Did you mean “Two.”?"),
        ("23: error", "outside the lesson's folder"),
        ("26: error", "Did you mean “start”?"),
    ]
    assert (status, len(lines)) == (2, len(expected))
    for line, (place, words) in zip(lines, expected, strict=True):
        assert line.startswith(f"{path}:{place}: ")
        assert words in line


def test_several_slips_of_syntax_are_found_in_one_go(tmp_path, capsys):
    (path := tmp_path / "a.toml").write_text('title = “Mine”\n[[exercise]]\ntext = "Hi.\n', encoding="utf-8")
    _, lines = check(capsys, path)
    assert [line.removeprefix(f"{path}:")[0] for line in lines] == ["1", "3"]
    assert "straight quotes" in lines[0]


def test_the_guides_example_has_no_problem_and_the_built_in_lessons_no_error(tmp_path, capsys):
    assert check(capsys, path := write_guide(tmp_path)) == (0, [f"{path}: no problems"])
    status, lines = check(capsys, *LESSONS.iterdir())
    assert status == 0
    assert all("no problems" in line or "one close sound" in line for line in lines)


def test_a_lesson_in_another_language_than_it_says_is_noticed(tmp_path, capsys):
    (path := tmp_path / "a.toml").write_text(
        'title = "A"\n[[exercise]]\ntext = "¿Dónde está el hotel?"\n', encoding="utf-8"
    )
    status, lines = check(capsys, path)
    assert (status, 'looks like Spanish, but is read as English. Write language = "es"' in lines[0]) == (
        0,
        True,
    )
