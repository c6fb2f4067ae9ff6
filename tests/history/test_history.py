import sqlite3
import stat
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from datetime import date
from io import BytesIO

import pytest

from engine.audio.files import decode_audio
from engine.errors import ElocuteError
from engine.history.archive import export_takes, import_takes
from engine.history.profiles import (
    delete_profile,
    hash_pin,
    history_path,
    list_profiles,
    pin_fits,
    save_profile,
)
from engine.history.records import Profile, Review
from engine.history.takes import History
from engine.paths import ROOT
from tests.history.support import WELL_READ, practise_for_weeks, saved

# Saves copies of the first take until it is stopped, and prints each one's id once it is saved.
WRITER = """
import itertools, msgspec, resource, signal, sys
from engine.errors import ElocuteError
from engine.history.profiles import list_profiles
from engine.history.records import new_identifier
from engine.history.takes import History
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, [int(sys.argv[2])] * 2)
history = History(list_profiles()[0])
take, audio = next(history.everything())
for _ in range(int(sys.argv[1])):
    take = msgspec.structs.replace(take, id=new_identifier())
    try:
        history.add([(take, audio)])
    except ElocuteError as error:
        sys.exit(str(error))
    print(take.id, flush=True)
"""
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it uses POSIX limits and permissions")


@pytest.fixture
def history(tutor):
    made = History(save_profile(Profile("Ana'); DROP TABLE takes;--", "en-US")))
    made.add([saved(tutor, WELL_READ[0], lesson="R")])
    return made


def writer(count=10**6, largest_file=10**10):
    call = [sys.executable, "-c", WRITER, str(count), str(largest_file)]
    return subprocess.Popen(call, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def assert_whole(history, identifiers):
    kept = {take.id: audio for take, audio in history.everything()}
    assert identifiers
    assert set(identifiers) <= set(kept)
    assert len(set(kept.values())) == 1


def test_a_take_comes_back_as_it_was(tutor, history):
    take, audio = saved(tutor, WELL_READ[1])
    history.add([(take, audio)])
    assert history.open(take.id) == (take, audio)
    assert tutor.score(decode_audio(BytesIO(audio)), take.text).grade == take.result.grade


@on_posix
def test_a_kill_loses_no_saved_take(history):
    confirmed = []
    for delay in (0, 0.003, 0.007, 0.012, 0.02):
        with writer() as process:
            confirmed.append(process.stdout.readline().strip())
            time.sleep(delay)
            process.kill()
            confirmed += process.stdout.read().split()
    assert_whole(history, confirmed)


@on_posix
def test_a_full_disk_is_named_and_loses_no_saved_take(history):
    confirmed, message = writer(largest_file=history_path().stat().st_size + 60_000).communicate()
    assert "history.sqlite cannot be written" in message
    assert_whole(history, confirmed.split())


@on_posix
def test_two_copies_write_at_once(history):
    confirmed = [line for process in [writer(40), writer(40)] for line in process.communicate()[0].split()]
    assert len(confirmed) == 80
    assert_whole(history, confirmed)


@on_posix
def test_only_its_owner_can_read_it(history):
    assert stat.S_IMODE(history_path().stat().st_mode) == 0o600


def test_deleting_leaves_no_trace_and_spares_the_others(tutor, history):
    other = History(save_profile(Profile("Wei", "en-GB")))
    other.add([saved(tutor, WELL_READ[1])])
    _, audio = next(history.everything())
    delete_profile(history.profile)
    left = b"".join(path.read_bytes() for path in history_path().parent.iterdir())
    assert [trace for trace in (b"Ana", b"red light", audio[-200:]) if trace in left] == []
    assert (list_profiles(), len(other.rows())) == ([other.profile], 1)


def test_a_newer_history_is_refused(history):
    with closing(sqlite3.connect(history_path())) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(ElocuteError, match="newer Elocute"):
        history.rows()


def test_pins():
    hashed = hash_pin("12é4")
    assert [pin_fits(pin, hashed) for pin in ("12é4", "1234", "")] == [True, False, False]
    assert hashed != hash_pin("12é4")


def test_takes_move_to_another_computer_and_back_without_duplicates(tutor, history, tmp_path, monkeypatch):
    practise_for_weeks(history.profile, tutor)
    history.schedule([review := Review("TH", 2, date(2026, 10, 1))])
    export_takes(history, tmp_path / "from home")
    monkeypatch.setenv("ELOCUTE_HOME", str(tmp_path / "school"))
    there = History(save_profile(Profile("Ana", "en-US")))
    there.add([saved(tutor, WELL_READ[2])])
    assert [import_takes(there, tmp_path / "from home") for _ in range(2)] == [11, 0]
    export_takes(there, tmp_path / "from school")
    assert import_takes(history, tmp_path / "from school") == 1
    assert list(history.everything()) == list(there.everything())
    assert there.reviews() == [review]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda name, content: content.replace(b'"format":1', b'"format":2'), "newer Elocute"),
        (lambda name, content: content.replace(b'"phone":"R"', b'"phone":"?"'), "is damaged"),
        (lambda name, content: content.replace(b'"model":"compact"', b'"model":"huge"'), "is damaged"),
        (lambda name, content: content[:-9] if name.endswith("json") else content, "is damaged"),
        (lambda name, content: b" " * 21_000_000 if name.endswith("opus") else content, "limit of 20 MB"),
    ],
)
def test_a_bad_export_is_refused_and_adds_nothing(history, tmp_path, change, cause):
    export_takes(history, tmp_path / "good")
    with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, change(name, good.read(name)), zipfile.ZIP_DEFLATED)
    other = History(save_profile(Profile("Wei", "en-US")))
    with pytest.raises(ElocuteError, match=cause):
        import_takes(other, tmp_path / "bad")
    assert other.rows() == []
