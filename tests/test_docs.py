import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.course.sample import SAMPLE_TEXT
from engine.paths import ROOT
from tests.support import SPEECH


def example(page, opening):
    return re.search(rf"{opening}(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_python_example_runs(capsys):
    exec(example("interface.md", "```python\n"), {})
    assert capsys.readouterr().out.splitlines() == ["scored [('TH', 'S')]", "True", SAMPLE_TEXT]


def test_the_grammar_example_compiles(tutor):
    assert "coffees" in tutor.jsgf(example("text.md", "```\n(?=#JSGF)")).written


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_the_c_client_runs(tmp_path, monkeypatch):
    (tmp_path / "client.c").write_text(example("interface.md", "```c\n"))
    subprocess.run(["cc", "-Wall", "-Werror", "-o", "client", "client.c"], cwd=tmp_path, check=True)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    call = [tmp_path / "client", SPEECH / "fish.opus", "absent.wav", SPEECH / "fridge.opus"]
    answers = map(json.loads, subprocess.run(call, capture_output=True, check=True).stdout.splitlines())
    assert [(answer["id"], answer["status"]) for answer in answers] == [
        (1, "scored"),
        (2, "error"),
        (3, "off_text"),
    ]


def test_every_link_between_pages_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / (name or page.name)
            assert target.exists(), (page.name, name)
            headings = (
                re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else [""]
            )
            assert anchor in [re.sub(r"[^\w ]", "", each).lower().replace(" ", "-") for each in headings], (
                page.name
            )
