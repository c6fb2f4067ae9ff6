import re

from engine.course.sample import SAMPLE_TEXT
from engine.paths import ROOT


def example(page, opening):
    return re.search(rf"{opening}(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_python_example_runs(capsys):
    exec(example("interface.md", "```python\n"), {})
    assert capsys.readouterr().out.splitlines() == ["scored [('TH', 'S')]", "True", SAMPLE_TEXT]


def test_the_grammar_example_compiles(tutor):
    assert "coffees" in tutor.jsgf(example("text.md", "```\n(?=#JSGF)")).written
