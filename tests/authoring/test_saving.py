import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.authoring.draft import Draft, open_draft, save_draft
from engine.authoring.writing import lesson_toml
from engine.course.files import examine_toml, own_lessons_folder, read_lesson
from engine.course.lessons import Exercise, Reply, Turn
from engine.errors import ElocuteError
from tests.authoring.support import GUIDE, write_guide

BY_HAND = """# For class 7B
title = "Mine"  # keep short
colour = "red"

# An easy one
[[exercise]]
text = 'One.'  # slowly

# A hard one
[[exercise]]
text = "Two."

# Names
[words]
Ito = "IY1 T OW0"  # Japanese
"""


@pytest.fixture
def path():
    own_lessons_folder().mkdir(parents=True)
    (made := own_lessons_folder() / "mine.toml").write_text(BY_HAND, encoding="utf-8", newline="\r\n")
    return made


def test_comments_stay_and_move_with_their_exercise(path):
    draft = open_draft(path).swapped(0, 1).changed(("exercises", 1, "text"), "One!").changed(("level",), "A1")
    save_draft(draft.spliced(1, 1, (Exercise(pair=("a", "b")),)))
    saved = path.read_text(encoding="utf-8")
    assert sorted(re.findall("#.*", saved)) == sorted(re.findall("#.*", BY_HAND))
    assert 'colour = "red"' in saved
    assert "# Names\n[words]" in saved
    assert re.search(
        r'# A hard one\n.*\ntext = "Two."\n\n.*\npair.*\n\n# An easy one\n.*\ntext = .One!.  # slowly', saved
    )


def test_a_lesson_that_is_not_changed_is_written_as_it_was():
    assert lesson_toml(examine_toml(GUIDE).lesson, GUIDE) == GUIDE


def test_a_file_that_was_changed_elsewhere_is_not_overwritten(path):
    draft = open_draft(path).changed(("title",), "From the editor")
    path.write_text(BY_HAND.replace("Mine", "By hand"), encoding="utf-8")
    assert save_draft(draft).file == "mine-2.toml"
    assert [read_lesson(each).title for each in sorted(path.parent.glob("*.toml"))] == [
        "From the editor",
        "By hand",
    ]


def test_a_save_that_fails_leaves_the_file_whole(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ElocuteError, match="No space left"):
        save_draft(open_draft(path).changed(("title",), "Other"))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_lesson_from_elsewhere_is_copied_with_its_media(tmp_path):
    saved = save_draft(open_draft(write_guide(tmp_path)))
    picture = read_lesson(own_lessons_folder() / saved.file).exercises[0].picture
    assert (own_lessons_folder() / picture).read_bytes() == (tmp_path / "peppers.png").read_bytes()
    assert (tmp_path / "market.toml").read_text(encoding="utf-8") == GUIDE


texts = st.lists(st.sampled_from([*"\"'\\\n#é {}=", "[[exercise]]", '"""', "Hi"]), max_size=5).map("".join)
turns = st.builds(
    Turn, texts, texts, replies=st.lists(st.builds(Reply, texts, texts, st.booleans()), max_size=2).map(tuple)
)
exercises = st.builds(
    Exercise,
    text=texts,
    choices=st.lists(texts, max_size=2).map(tuple),
    title=texts,
    turns=st.lists(turns, max_size=4).map(tuple),
)


@given(
    st.sampled_from([GUIDE, BY_HAND, 'title = "Inline"\nexercise = [{ text = "One." }]']),
    st.lists(
        st.tuples(st.integers(0, 9), st.sampled_from(["swap", "add", "replace"]), exercises), max_size=4
    ),
    st.dictionaries(texts, texts, max_size=2),
    texts,
)
def test_whatever_is_edited_is_what_is_read_back(source, edits, words, level):
    lesson = examine_toml(source).lesson
    draft = Draft(lesson, tuple(range(len(lesson.exercises))), source).changed(("words",), words)
    for place, action, exercise in edits:
        place %= len(draft.origins)
        draft = {
            "swap": draft.swapped(place, -1),
            "add": draft.spliced(place, place, (exercise,)),
            "replace": draft.changed(("exercises", place), exercise),
        }[action].changed(("level",), level)
    written = lesson_toml(draft.lesson, draft.source, draft.origins)
    assert examine_toml(written).lesson == draft.lesson
    assert examine_toml(lesson_toml(draft.lesson, written)).lesson == draft.lesson
