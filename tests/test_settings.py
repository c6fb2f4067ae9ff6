import pytest

from engine.errors import ElocuteError
from engine.settings import Settings

VERSION_1 = '{"version": 1, "strictness": 12, "microphone": "Headset", "gains": {"Headset": 2.5}}'


@pytest.mark.parametrize("content", [VERSION_1[:30], '{"strictness": 99}', "[]"])
def test_a_damaged_file_is_set_aside(home, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    assert Settings.load() == Settings()
    assert (home / "settings.damaged").read_text() == content


def test_an_unwritable_folder_is_named(home):
    home.write_text("a file in the folder's place")
    with pytest.raises(ElocuteError, match=home.name):
        Settings.load().save()
