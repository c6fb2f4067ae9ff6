import os

import pytest
from hypothesis import settings

from engine.text.language import Language
from engine.tutor import Tutor

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ELOCUTE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def tutor():
    return Tutor()


@pytest.fixture(scope="session")
def english():
    return Language("en")
