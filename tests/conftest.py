import os
import shutil
from pathlib import Path
from unittest import mock

import onnxruntime
import pytest
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import LocalEntryNotFoundError
from hypothesis import settings

from engine.install import WHISPER
from engine.text.language import Language
from engine.tutor import Tutor
from engine.voice.catalogue import voice_download
from tests.hub import Hub

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ELOCUTE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def tutor():
    return Tutor(model="compact")


def published(download):
    """The publisher's file, kept in the hub's own cache between runs."""
    try:
        return Path(hf_hub_download(download.publisher, download.file, token=False))
    except LocalEntryNotFoundError:
        pytest.skip("the model hub cannot be reached")


@pytest.fixture(scope="session")
def checkpoint():
    return published(WHISPER)


@pytest.fixture(scope="session")
def american_voice():
    return published(voice_download("en-US"))


@pytest.fixture
def voices(american_voice):
    onnxruntime.set_seed(0)
    list(voice_download("en-US").install(american_voice))
    list(voice_download("en-GB").install(published(voice_download("en-GB"))))


@pytest.fixture(scope="session")
def full_home(checkpoint, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    with mock.patch.dict(os.environ, ELOCUTE_HOME=str(folder)):
        list(WHISPER.install(checkpoint))
    return folder


@pytest.fixture
def installed(full_home, home):
    shutil.copytree(full_home, home)


@pytest.fixture(scope="session", params=["compact", "full"])
def either(request):
    """A tutor with each model in turn."""
    if request.param == "compact":
        return Tutor(model="compact")
    with mock.patch.dict(os.environ, ELOCUTE_HOME=str(request.getfixturevalue("full_home"))):
        return Tutor(model="full")


@pytest.fixture
def hub(checkpoint, monkeypatch):
    with Hub(checkpoint) as server:
        monkeypatch.setattr(
            "huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", server.url + "/{filename}"
        )
        yield server


@pytest.fixture(scope="session")
def english():
    return Language("en")
