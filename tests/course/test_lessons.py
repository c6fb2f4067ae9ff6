from collections import Counter

import pytest

from engine.course.files import read_lessons
from engine.course.lessons import LEVELS, Exercise, Lesson
from engine.paths import LESSONS


def test_the_built_in_lessons_cover_the_course_in_dictionary_words(english):
    files, problems = read_lessons(LESSONS)
    lessons = [file.lesson for file in files]
    exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
    kinds = Counter(exercise.kind for exercise in exercises)
    assert (problems, len(lessons)) == ([], len(list(LESSONS.iterdir())))
    assert (len(lessons) >= 25, len(exercises) >= 300, kinds["dialogue"] >= 3) == (True, True, True)
    assert {lesson.level for lesson in lessons} == set(LEVELS)
    assert [
        w.text for e in exercises for text in e.texts for w in english.read(text).words if w.guessed
    ] == []
    assert all(len({e.name for e in lesson.exercises}) == len(lesson.exercises) for lesson in lessons)


@pytest.mark.parametrize(
    ("language", "lessons", "learners", "accent"),
    [
        ("en", "", None, "en-US"),
        ("en", "", "en-GB", "en-GB"),
        ("en", "en_us", "en-GB", "en-US"),
        ("en-GB", "", "en-US", "en-GB"),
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
