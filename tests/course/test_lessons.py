from engine.course.lessons import read_lessons
from engine.paths import LESSONS


def test_every_built_in_word_is_in_the_dictionary(english):
    lessons, problems = read_lessons(LESSONS)
    words = [
        word
        for lesson in lessons
        for exercise in lesson.exercises
        for word in english.read(exercise.text).words
    ]
    assert (problems, len(lessons)) == ([], len(list(LESSONS.iterdir())))
    assert words
    assert [word.text for word in words if word.guessed] == []


def test_a_broken_lesson_does_not_hide_the_others(tmp_path):
    (tmp_path / "a.toml").write_text('title = "A"\n[[exercise]\n')
    (tmp_path / "b.toml").write_text('title = "B"\n[[exercise]]\ntext = 3\n')
    (tmp_path / "Café.TXT").write_bytes("\ufeffOne café.\r\n\r\n Two. \r\n".encode())
    lessons, problems = read_lessons(tmp_path, tmp_path / "absent")
    assert [(lesson.title, [e.text for e in lesson.exercises]) for lesson in lessons] == [
        ("Café", ["One café.", "Two."])
    ]
    assert "a.toml" in problems[0]
    assert "line 2" in problems[0]
    assert "exercise[0].text" in problems[1]
