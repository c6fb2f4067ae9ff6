"""What users stored with each release opens whole."""

import shutil
from datetime import date
from io import BytesIO

import pytest

from engine.audio.files import decode_audio
from engine.authoring.draft import latest_unsaved
from engine.authoring.packs import install_pack
from engine.classroom.markbook import read_markbook
from engine.coaching.mistakes import all_mistakes
from engine.course.files import read_lessons
from engine.history.archive import import_takes
from engine.history.profiles import list_profiles, pin_fits, teachers_pin
from engine.history.records import Review
from engine.history.takes import History
from engine.paths import ROOT
from engine.settings import Settings
from tests.support import THINK

FORMATS = ROOT / "tests" / "formats"
SETTINGS = {"strictness": 5, "microphone": "Headset", "gains": {"Headset": 2.5}, "offer_full_model": False}


def test_0_2_0(home):
    shutil.copytree(FORMATS / "0.2.0", home)
    assert Settings.load() == Settings(**SETTINGS)
    files, problems = read_lessons(home / "lessons")
    assert [(f.lesson.title, f.lesson.language, [e.text[:8] for e in f.lesson.exercises]) for f in files] == [
        ("Greetings", "en", ["Good mor", "How are "]),
        ("At the station", "en-GB", ["The 8:15"]),
    ]
    assert problems == []


@pytest.fixture
def stored(home):
    return shutil.copytree(FORMATS / "0.3.0", home)


def test_0_3_0_settings_and_lessons(stored):
    assert Settings.load() == Settings(**SETTINGS, theme="dark", text_size="large")
    assert pin_fits("9876", teachers_pin())
    (written,), _ = read_lessons(stored / "lessons")
    packed, draft = install_pack(stored / "market.elocute-lesson"), latest_unsaved()[1]
    for lesson in (written.lesson, packed.lesson, draft.lesson):
        assert (lesson.accent, lesson.strictness, lesson.focus_phones) == ("en-GB", 10, ("IY", "IH"))
        assert [e.kind for e in lesson.exercises] == ["read", "read", "repeat", "pair", "choice", "dialogue"]
        assert lesson.exercises[5].turns[0].replies[1].next == "bye"
        assert (stored / "lessons" / lesson.exercises[0].audio).exists()
    assert draft.lesson.title == "Unsaved"


def test_0_3_0_history_export_and_marks(stored, tutor):
    ana, wei = map(History, list_profiles())
    assert (ana.profile.accent, pin_fits("1234", ana.profile.pin)) == ("en-GB", True)
    assert import_takes(ana, stored / "wei.elocute-takes") == 1
    for history in (ana, wei):
        ((take, audio),) = history.everything()
        assert (
            [mistake.flag for mistake in all_mistakes(take.result, take.strictness)]
            == list(take.dismissed)
            != []
        )
        assert tutor.score(decode_audio(BytesIO(audio)), THINK).grade >= 5
        assert history.standings()["Think or sink", THINK].passed
        assert history.reviews() == [Review("TH", 1, date(2026, 9, 10))]
    book = read_markbook(stored)
    ruled = book.rulings[take.id[:12]].applied(take.result)
    assert (book.names, book.owners, ruled.grade) == (["Wei Zhang"], {"x.m4a": "Wei Zhang"}, 3)
    assert ruled.words[1].phones[0].flagged_from == 1


def test_0_4_0_history_and_export_in_other_languages(home):
    shutil.copytree(FORMATS / "0.4.0", home)
    tom, mia = sorted(map(History, list_profiles()), key=lambda history: history.profile.name, reverse=True)
    assert (tom.profile.accent, import_takes(mia, home / "tom.elocute-takes")) == ("es-419", 1)
    for history in (tom, mia):
        ((take, _),) = history.everything()
        assert (take.result.estimated, len(history.rows("es")), history.rows("en")) == (True, 1, [])
        assert "ɹ" in [mistake.heard for mistake in all_mistakes(take.result, take.strictness)]
        assert [history.reviews(code) for code in ("es", "fr")] == [
            [Review("u", successes, date(2027, 1, 5), code)] for successes, code in ((1, "es"), (2, "fr"))
        ]
