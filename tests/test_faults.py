"""What goes wrong outside Elocute gets a clear message, and loses nothing."""

import json
import shutil
import struct
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cli.commands import run
from engine.errors import ElocuteError
from engine.history.profiles import list_profiles
from engine.paths import ASSETS, ROOT
from engine.text.pins import with_pins
from engine.tutor import Tutor
from tests.classroom.support import write_phone_audio
from tests.support import SPEECH, THINK, clip

FORMATS = ROOT / "tests" / "formats"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's limits")

# Makes each kind of save in turn, and is killed halfway through writing the one that it is told.
SAVER = """
import os, signal, sys
from engine.authoring.draft import keep_unsaved, open_draft, save_draft
from engine.authoring.packs import export_pack, install_pack
from engine.classroom.markbook import update_markbook
from engine.course.lessons import LessonFile
from engine.history.archive import export_takes
from engine.history.profiles import list_profiles, set_teachers_pin
from engine.history.takes import History
from engine.paths import home
from engine.settings import Settings

draft = open_draft(home() / "lessons" / "market.toml").changed(("level",), "new")
saves = [
    Settings(strictness=1).save,
    lambda: set_teachers_pin("0"),
    lambda: save_draft(draft),
    lambda: keep_unsaved("draft", draft),
    lambda: export_pack(LessonFile(draft.lesson, home() / "lessons" / "x"), home() / "market.elocute-lesson"),
    lambda: install_pack(home() / "market.elocute-lesson"),
    lambda: export_takes(History(list_profiles()[0]), home() / "wei.elocute-takes"),
    lambda: update_markbook(home(), lambda book: book.names.clear()),
]
def die(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    os.kill(os.getpid(), signal.SIGKILL)
os.fsync = die
for save in saves:
    if not os.fork():
        save()
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def elocute(*arguments, megabytes=0):
    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, [megabytes * 10**6] * 2)

    call = [sys.executable, ROOT / "main.py", *arguments]
    return subprocess.run(
        call, capture_output=True, text=True, timeout=60, preexec_fn=limit if megabytes else None
    )


@on_linux
def test_a_kill_during_any_save_leaves_what_was_there(home):
    def visible():
        return {path: path.read_bytes() for path in home.rglob("[!.]*") if path.is_file()}

    shutil.copytree(FORMATS / "0.3.0", home)
    list_profiles()  # migrates the history
    before = visible()
    endings = subprocess.run([sys.executable, "-c", SAVER], cwd=ROOT, capture_output=True, text=True)
    assert endings.stdout.split() == ["-9"] * 8, endings.stderr
    assert visible() == before


@on_linux
def test_hours_of_audio_and_huge_texts_are_refused_in_little_memory(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory
    size = 32_000 * 3600 * 10
    with (tmp_path / "long.wav").open("wb") as file:
        file.write(
            b"RIFF"
            + struct.pack(
                "<I4s4sIHHIIHH4sI",
                size + 36,
                b"WAVE",
                b"fmt ",
                16,
                1,
                1,
                16_000,
                32_000,
                2,
                16,
                b"data",
                size,
            )
        )
        file.truncate(size + 44)
    for name in ("huge.csv", "huge.xlsx", "huge.elocute-lesson", "huge.jsgf"):
        (tmp_path / name).hardlink_to(tmp_path / "long.wav")
    for arguments in (
        ("score", tmp_path / "long.wav", "--text", THINK),
        ("score", SPEECH / "think.opus", "--text", "word " * 20_000),
        ("recognize", SPEECH / "think.opus", "--grammar", tmp_path / "huge.jsgf"),
        ("lesson", "import", tmp_path / "huge.csv"),
        ("lesson", "import", tmp_path / "huge.xlsx"),
        ("lesson", "install", tmp_path / "huge.elocute-lesson"),
        ("class", tmp_path, "--names", tmp_path / "huge.csv"),
    ):
        done = elocute(*arguments, megabytes=700)
        assert (done.returncode, "limit of" in done.stderr) == (2, True), done.stderr[-300:]


@pytest.mark.parametrize("suffix", [".m4a", ".webm"])
def test_a_phones_recording_is_read_whatever_its_name_and_never_crashes_when_cut_short(
    tutor, tmp_path, suffix
):
    write_phone_audio(path := tmp_path / f"take{suffix}", clip("think"))
    content, mislabelled = path.read_bytes(), tmp_path / "take.wav"
    outcomes = []
    for share in (0, 0.01, 0.5, 1):
        mislabelled.write_bytes(content[: int(share * len(content))])
        try:
            outcomes.append(tutor.score(mislabelled, THINK).grade or 0)
        except ElocuteError as error:
            outcomes.append(0 if "damaged" in str(error) else None)
    assert outcomes[:2] == [0, 0]
    assert outcomes[2] < 5 <= outcomes[3]


def test_a_playlist_cannot_name_other_files(tutor, tmp_path):
    shutil.copy(SPEECH / "think.opus", tmp_path)
    (tmp_path / "list.m4a").write_text("ffconcat version 1.0\nfile think.opus\n")
    with pytest.raises(ElocuteError, match="damaged, or is not"):
        tutor.score(tmp_path / "list.m4a", THINK)


@pytest.mark.parametrize("part", sorted(path.name for path in (ASSETS / "en" / "compact").iterdir()))
def test_a_damaged_model_is_named(tmp_path, part):
    folder = shutil.copytree(ASSETS / "en" / "compact", tmp_path / "model")
    (folder / part).write_bytes((folder / part).read_bytes()[:150])
    with pytest.raises(ElocuteError, match="missing, damaged or outdated"):
        Tutor(model=folder)


def test_paths_with_spaces_and_other_scripts(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "Ана 王 #1 %20 'x'"
    monkeypatch.setenv("ELOCUTE_HOME", str(shutil.copytree(FORMATS / "0.3.0", folder)))
    shutil.copy(SPEECH / "think.opus", folder / "مرحبا.opus")
    assert run(["score", str(folder / "مرحبا.opus"), "--text", THINK, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["grade"] >= 5
    assert (
        run(["lesson", "hand-in", "Think or sink", "--learner", "Wei", "--out", str(folder / "课 堂")]) == 0
    )
    assert run(["class", str(folder / "课 堂"), "--csv", str(folder / "é.csv")]) == 0
    assert "Wei" in (folder / "é.csv").read_text(encoding="utf-8")


@given(st.lists(st.sampled_from([*"{}ˈˌː.  ", "word", "TH", "θ", "AH1", "ɪ", "8", "é"])).map("".join))
def test_any_pin_is_read_back_the_same_or_refused(english, text):
    try:
        script = english.read(text)
    except ElocuteError:
        return
    again = english.read(with_pins(script, (0, len(script.written))))
    assert [word for word in again.words if word.pinned] == [word for word in script.words if word.pinned]
