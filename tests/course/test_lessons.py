from collections import Counter

import pytest

from engine.course.files import read_lesson, read_lessons
from engine.course.lessons import LEVELS, Exercise, Lesson, in_language
from engine.paths import LESSONS
from engine.text.language import Language, pack_of


@pytest.mark.parametrize(("code", "least"), [("en", (25, 300, 3)), ("es", (5, 40, 1)), ("fr", (5, 40, 1))])
def test_the_built_in_lessons_cover_the_course_in_dictionary_words(code, least):
    files, problems = read_lessons(LESSONS)
    lessons, language = [file.lesson for file in in_language(files, code)], Language(code)
    exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
    counts = len(lessons), len(exercises), Counter(exercise.kind for exercise in exercises)["dialogue"]
    assert (problems, len({file.lesson.title for file in files})) == ([], len(list(LESSONS.iterdir())))
    assert all(count >= needed for count, needed in zip(counts, least, strict=True))
    assert {lesson.level for lesson in lessons} == set(LEVELS)
    assert [
        w.text for e in exercises for text in e.texts for w in language.read(text).words if w.guessed
    ] == []
    assert all(len({e.name for e in lesson.exercises}) == len(lesson.exercises) for lesson in lessons)


@pytest.mark.parametrize(
    ("language", "lessons", "learners", "accent"),
    [
        ("en", "", None, "en-US"),
        ("en", "", "en-GB", "en-GB"),
        ("en", "en_us", "en-GB", "en-US"),
        ("en-GB", "", "en-US", "en-GB"),
        ("es", "", "en-GB", "es-ES"),
        ("es", "", "es-419", "es-419"),
        ("en", "", "fr-FR", "en-US"),
    ],
)
def test_a_lessons_accent_wins_over_the_learners(language, lessons, learners, accent):
    assert Lesson(title="", language=language, accent=lessons).accent_for(learners) == accent


def test_a_lessons_own_words_are_pinned_unless_they_have_a_pin():
    lesson = Lesson(title="", words={"Read": "R EH1 D", "r": "AA1 R"})
    assert lesson.pinned("READ it, read{R IY1 D} reader's read's") == (
        "READ{R EH1 D} it, read{R IY1 D} reader's read's"
    )


def test_an_answer_matches_its_choice_however_it_is_typed():
    exercise = Exercise(choices=("A ship.", "A fish."), answer="a FISH")
    assert list(map(exercise.accepts, exercise.choices)) == [False, True]


def test_a_broken_lesson_does_not_hide_the_others(tmp_path):
    (tmp_path / "a.toml").write_text('title = "A"\n[[exercise]\n')
    (tmp_path / "b.toml").write_text('title = "B"\n[[exercise]]\ntext = 3\n')
    (tmp_path / "Café.TXT").write_bytes("\ufeffOne café.\r\n\r\n Two. \r\n".encode())
    lessons, problems = read_lessons(tmp_path, tmp_path / "absent")
    assert [(f.lesson.title, [e.text for e in f.lesson.exercises]) for f in lessons] == [
        ("Café", ["One café.", "Two."])
    ]
    assert "a.toml" in problems[0]
    assert "line 2" in problems[0]
    assert "line 3: text has the wrong form" in problems[1]


def test_a_list_is_read_in_the_language_that_it_is_evidently_in(tmp_path):
    path = tmp_path / "list.txt"
    for file in read_lessons(LESSONS)[0]:
        path.write_text("\n".join(t for e in file.lesson.exercises for t in e.texts), encoding="utf-8")
        assert read_lesson(path).language == pack_of(file.lesson.language), file.path.name
    path.write_text(
        "Los Angeles\nLas Vegas\nEl Paso\nLa Jolla\njalapeño\ndéjà vu\nen route", encoding="utf-8"
    )
    assert read_lesson(path).language == "en"
