import configparser
import shlex
import subprocess
import sys

import pytest

from engine.cli.commands import run
from engine.paths import ROOT


def test_the_version_is_the_changelogs(capsys):
    newest = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split("## ")[1].split()[0]
    with pytest.raises(SystemExit):
        run(["--version"])
    assert capsys.readouterr().out == f"Elocute {newest}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the menu entry is for Linux")
def test_the_menu_entry_starts_elocute(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert run(["shortcut"]) == 0
    (entry := configparser.RawConfigParser()).read(tmp_path / "applications" / "elocute.desktop")
    call = shlex.split(entry["Desktop Entry"]["Exec"].replace("%f", "--version"))
    assert subprocess.run(call, cwd=tmp_path, capture_output=True).stdout.startswith(b"Elocute")
