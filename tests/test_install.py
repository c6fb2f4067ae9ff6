from itertools import islice

import numpy as np
import pytest

from engine.errors import ElocuteError
from engine.install import WHISPER, installed_weights
from engine.tutor import Tutor


def test_a_download_gives_the_same_weights_as_the_folder(hub, full_home, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    progress = list(WHISPER.install())
    assert (progress[0], progress[-1], sum(hub.asked)) == (0, WHISPER.length, WHISPER.length)
    assert progress == sorted(progress)
    assert not any("hf_private" in str(headers) for headers in hub.headers)
    assert list(WHISPER.path.parent.iterdir()) == [WHISPER.path]
    with np.load(full_home / "models" / WHISPER.path.name) as expected:
        assert all(np.array_equal(array, expected[name]) for name, array in installed_weights().items())


@pytest.mark.parametrize("pieces", [1, 2, 40])
def test_a_cancelled_download_goes_on_from_where_it_was(hub, pieces):
    steps = WHISPER.install()
    *_, arrived = islice(steps, pieces)
    steps.close()
    assert Tutor().model_name == "compact"
    hub.asked.clear()
    list(WHISPER.install())
    assert sum(hub.asked) == WHISPER.length - arrived
    assert Tutor().model_name == "full"


def test_a_broken_connection_loses_nothing(hub):
    hub.most_bytes = 30_000_000
    for _ in range(2):
        with pytest.raises(ElocuteError, match="what has arrived is kept"):
            list(WHISPER.install())
    list(WHISPER.install())
    assert installed_weights()


@pytest.mark.parametrize("status", [200, 404])
def test_an_error_page_is_not_kept(hub, status):
    hub.status = status
    with pytest.raises(ElocuteError, match=f"answered {status}"):
        list(WHISPER.install())
    hub.status = 206
    list(WHISPER.install())
    assert installed_weights()


def test_a_damaged_download_is_refused_and_starts_afresh(hub):
    hub.garbled = True
    with pytest.raises(ElocuteError, match="checksum"):
        list(WHISPER.install())
    assert list(WHISPER.path.parent.iterdir()) == []


def test_offline(hub, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ElocuteError, match="could not be downloaded"):
        list(WHISPER.install())
    assert (hub.asked, Tutor().model_name) == ([], "compact")


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-5000], lambda b: b[:9000] + b"oops" + b[9004:]]
)
def test_damaged_weights_never_grade(installed, damage):
    WHISPER.path.write_bytes(damage(WHISPER.path.read_bytes()))
    assert Tutor().model_name == "compact"
    with pytest.raises(ElocuteError, match="damaged"):
        Tutor(model="full")
