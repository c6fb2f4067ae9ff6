"""From a teacher's spreadsheet to the class report, in the window."""

import csv
import sys

import numpy as np
import pytest
from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QApplication, QComboBox, QPlainTextEdit, QRadioButton

from engine.audio.files import read_audio
from engine.classroom.exports import export_csv
from engine.course.files import own_lessons_folder, read_lesson
from engine.course.lessons import Exercise, Reply, Turn
from engine.course.sample import SAMPLE_AUDIO
from engine.history.profiles import list_profiles
from engine.history.takes import History
from engine.settings import Settings
from gui.teach.fields import LineField
from gui.widgets import Button
from tests.authoring.support import write_guide
from tests.classroom.support import LESSON, NAMES, write_work
from tests.support import STORY, THINK, clip, spoken

MESSY = f"Week 3;;\r\n;;\r\nNo;TEXT;Translation\r\n1;{THINK};<b>Creo</b> que sí\r\n"
MESSY += f";;\r\n2;Don’t use this.;\r\n3;{STORY['keys']};\r\n"


class Teacher:
    def __init__(self, learner):
        self.user, self.page = learner, learner.window.teach_page
        learner.go_to("Teach")
        self.editing, self.editor, self.view = (
            self.page.desk.editing,
            self.page.desk.editor,
            self.page.desk.class_view,
        )
        self.settle()

    @property
    def lesson(self):
        return self.editing.draft.lesson

    def settle(self):
        self.user.catch_up(*[self.editing] * 3, self.page.desk.classroom)
        self.user.settle()

    def click(self, button):
        self.user.click(button)
        self.settle()

    def press(self, text):
        self.click([button for button in self.editor.form.findChildren(Button) if button.text() == text][-1])

    def drop(self, path):
        self.user.window.open_file(path)
        self.settle()

    def select(self, number):
        self.editor.list.setCurrentRow(number)
        self.settle()

    def add(self, kind):
        next(action for action in self.editor.kinds.actions() if action.text() == kind).trigger()
        self.settle()

    def fill(self, *texts):
        """Types into the form's empty lines, in order."""
        blank = [line for line in self.editor.form.findChildren(LineField) if not line.text()]
        for line, text in zip(blank, texts, strict=False):
            self.user.qtbot.keyClicks(line, text)
        self.settle()

    def choose_word(self, number):
        preview = self.editor.sounds
        preview.sentence.word_chosen.emit(preview.sentence.places.placed[number].cell)
        return preview.dialog


@pytest.fixture
def teacher(learner):
    return Teacher(learner)


def test_from_a_messy_spreadsheet_to_the_class_report(open_app, tmp_path, monkeypatch, home):
    work, pack = tmp_path / "work", tmp_path / "week.elocute-lesson"
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(work))
    (tmp_path / "Week 3.csv").write_bytes(MESSY.encode("cp1252"))
    teacher = Teacher(open_app(name="Teacher"))
    teacher.drop(tmp_path / "Week 3.csv")
    teacher.select(2)
    teacher.click(teacher.editor.delete)
    teacher.press("Record")
    teacher.user.say(spoken(1.5, 0.2 * clip("keys"), 1.5))
    teacher.press("Stop")
    teacher.click(teacher.editor.save)
    teacher.editing.export(pack)
    teacher.settle()
    teacher.user.window.close()

    for name, first in (("Ana", read_audio(SAMPLE_AUDIO)), ("Wei", clip("think"))):
        monkeypatch.setenv("ELOCUTE_HOME", str(tmp_path / name))
        learner = open_app(name=name)
        learner.window.open_file(pack)
        learner.wait(lambda learner=learner: learner.page.title.text() == "Week 3")
        learner.settle()
        assert learner.page.text.translation.text() == "<b>Creo</b> que sí"
        learner.speak(first)
        learner.click(learner.window.sidebar.hand_in)
        learner.click(learner.page.next)
        learner.press("l")
        assert len(learner.devices.played[-1]) == pytest.approx(len(clip("keys")), abs=8000)
        learner.open_recording(tmp_path, learner.devices.played[-1])
        learner.click(learner.window.sidebar.hand_in)
        learner.window.close()

    monkeypatch.setenv("ELOCUTE_HOME", str(home))
    teacher = Teacher(open_app(name="Teacher"))
    view, classroom = teacher.view, teacher.page.desk.classroom
    teacher.drop(work)
    classroom.set_names("Ana López, Wei Zhang, Mia Novak")
    teacher.settle()
    assert "Missing: Mia Novak" in view.findings.text()
    assert "Hardest words: third 50%" in view.findings.text()
    view.table.chosen.emit(0, 4)
    teacher.settle()
    assert len(teacher.user.devices.played[-1]) > len(read_audio(SAMPLE_AUDIO))
    teacher.click(next(flag for flag in view.review.flags if flag.text() == "third: θ"))
    teacher.user.choose(view.review.grade, "3")
    teacher.settle()
    assert "third" not in view.findings.text()
    classroom.export(export_csv, tmp_path / "marks.csv")
    teacher.settle()
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        columns = ("learner", "attempts", "passed", "overruled", "from a file")
        rows = list(csv.DictReader(file))
    assert [" ".join(row[key] for key in columns) for row in rows[:5]] == [
        "Ana López 1 no yes no",
        "Ana López 1 yes no yes",
        "Wei Zhang 1 yes no no",
        "Wei Zhang 1 yes no yes",
        "Mia Novak 0 no no no",
    ]
    assert (rows[0]["best"], rows[0]["machine best"]) == ("3", "5")


def test_each_kind_is_built_reordered_undone_and_saved(teacher, qtbot):
    editor = teacher.editor
    QApplication.clipboard().setText("1. Hello.\n2. Goodbye.")
    teacher.click(editor.paste)
    teacher.click(editor.save)
    assert "no title" in teacher.user.window.banner.message.text()
    teacher.fill("New lesson")
    teacher.select(1)
    teacher.add("Pair of words")
    teacher.click(editor.save)
    assert "two different words" in teacher.user.window.banner.message.text()
    teacher.fill("ship", "sheep")
    teacher.add("Question")
    teacher.click(editor.form.findChildren(QRadioButton)[1])
    teacher.fill("Which swims?", "A cat.", "A fish.")
    teacher.add("Dialogue")
    teacher.fill("Tea?", "No.")
    teacher.press("Add a turn")
    teacher.fill("Bye.", "Bye!")
    teacher.user.choose(editor.form.findChildren(QComboBox)[0], "1")
    teacher.add("Listen and repeat")
    qtbot.keyClicks(QApplication.focusWidget(), "Again.")
    teacher.click(editor.up)
    built = teacher.lesson
    teacher.click(editor.save)
    teacher.click(editor.undo)
    teacher.click(editor.undo)
    assert teacher.lesson.exercises[-2] == Exercise(stated_kind="repeat")
    teacher.click(editor.redo)
    teacher.click(editor.redo)
    assert teacher.lesson == built == read_lesson(own_lessons_folder() / "New-lesson.toml")
    assert built.exercises[1:-1] == (
        Exercise(pair=("ship", "sheep")),
        Exercise(prompt="Which swims?", choices=("A cat.", "A fish."), answer="A fish."),
        Exercise(stated_kind="repeat", text="Again."),
        Exercise(
            turns=(
                Turn("", "Tea?", "", (Reply("No.", "turn2"),)),
                Turn("turn2", "Bye.", "", (Reply("Bye!"),)),
            )
        ),
    )
    assert teacher.user.window.sidebar.tree.lessons[0].text(0) == "New lesson"


def test_a_pronunciation_is_picked_or_built_and_heard(voices, teacher, qtbot, tutor):
    teacher.add("Read aloud")
    qtbot.keyClicks(teacher.editor.form.findChild(QPlainTextEdit), "I read about Xy.")
    teacher.settle()
    assert "“Xy” is not in the dictionary" in teacher.editor.sounds.problems.text()
    dialog = teacher.choose_word(1)
    dialog.variants[1].click()
    teacher.click(dialog.here)
    dialog = teacher.choose_word(3)
    for button in (dialog.clear, *map(dialog.sounds.get, ["ʃ", "i", "l", "ə"])):
        button.click()
    teacher.click(dialog.hear)
    heard = np.pad(teacher.user.devices.played[-1], 3000)
    assert tutor.recognize(heard, tutor.choices(["Sheila", "xy", "shy", "sigh"])).text == "Sheila"
    teacher.click(dialog.everywhere)
    assert (teacher.lesson.exercises[0].text, teacher.lesson.words) == (
        "I read{R IY1 D} about Xy.",
        {"Xy": "SH IY1 L AH0"},
    )
    assert teacher.editor.sounds.sentence.places.placed[3].cell.sounds == (("ʃ", "i", "l", "ə"),)
    assert not teacher.editor.sounds.problems.isVisible()


def test_unsaved_work_survives_a_crash(open_app, teacher, qtbot):
    teacher.add("Read aloud")
    qtbot.keyClicks(QApplication.focusWidget(), "Not lost.")
    qtbot.wait(400)
    teacher.settle()
    again = Teacher(open_app())  # the first never closed
    assert again.lesson.exercises == (Exercise(text="Not lost."),)
    again.fill("Found")
    again.click(again.editor.save)
    assert Teacher(open_app()).lesson.exercises == ()


def test_a_preview_shows_the_picture_is_not_kept_and_returns_to_the_editor(teacher, tmp_path):
    user = teacher.user
    teacher.drop(write_guide(tmp_path))
    teacher.select(1)
    teacher.click(teacher.editor.preview)
    user.wait(user.page.text.picture.isVisible)
    assert (user.page.title.text(), user.practice.strictness) == ("Preview: At the market", 10)
    user.open_recording(tmp_path, clip("think"))
    while user.window.page is user.page:
        user.click(user.page.next)
    assert user.window.page is teacher.page
    assert History(list_profiles()[0]).rows() == []


def test_the_lessons_folder_is_followed(learner):
    tree, path = learner.window.sidebar.tree, own_lessons_folder() / "mine.txt"
    path.write_text("One.")
    learner.wait(lambda: tree.lessons[0].text(0) == "mine")
    (own_lessons_folder() / "broken.toml").write_text("title =")
    learner.wait(lambda: "broken.toml" in learner.window.banner.message.text())
    path.write_text("One.\nTwo.")
    learner.wait(lambda: len(tree.lessons[0].file.lesson.exercises) == 2)


def test_the_teachers_pin_locks_their_screens_and_frees_a_learner(open_app):
    user = open_app(name=None)
    user.sign_up("Ana", pin="1111")
    teacher = Teacher(user)
    pins = teacher.page.desk.pins
    teacher.click(teacher.page.desk.tabs[2])
    assert not pins.reset.isEnabled()
    for entry in pins.pin.entries:
        assert "✓" not in pins.pin.state.text()
        entry.setText("9876")
        teacher.click(pins.pin.set)
    teacher.click(pins.pin.set)  # a second press changes nothing
    user.go_to("Practise")
    user.go_to("Teach")
    for pin, opens in (("1111", False), ("9876", True)):
        teacher.page.pin.entry.setText(pin)
        user.press(Qt.Key.Key_Return)
        assert teacher.page.desk.isVisible() is opens
    teacher.click(pins.reset)
    assert list_profiles()[0].pin == ""


@pytest.mark.skipif(sys.platform != "linux", reason="the baselines hold Linux's lettering")
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_screenshots(open_app, check, tmp_path, theme):
    Settings(theme=theme).save()
    own_lessons_folder().mkdir()
    (own_lessons_folder() / "week.toml").write_text(LESSON, encoding="utf-8")
    teacher = Teacher(open_app())
    window = teacher.user.window
    teacher.drop(write_guide(tmp_path))
    for number, name in (
        ((0, "details"), (1, "editor")) if theme == "light" else ((5, "question"), (6, "turns"))
    ):
        teacher.select(number)
        check(f"teach-{name}-{theme}", window)
    dialog = teacher.choose_word(0)
    check(f"teach-sounds-{theme}", dialog)
    dialog.reject()
    window.activateWindow()

    teacher.click(teacher.page.desk.tabs[2])
    check(f"teach-pins-{theme}", window)

    teacher.drop(write_work(tmp_path / "work"))
    assert "Choose the lesson" in window.banner.message.text()
    teacher.view.lessons.setCurrentIndex(0)
    teacher.view.lessons.activated.emit(0)
    teacher.settle()
    teacher.page.desk.classroom.set_names(NAMES)
    teacher.settle()
    assert teacher.view.files.currentText() == "Sam.m4a"
    if theme == "dark":
        teacher.view.owners.textActivated.emit("Sam Okoro")
        teacher.view.table.setCurrentIndex(teacher.view.table.model().index(0, 4))
        teacher.view.table.chosen.emit(0, 4)
        teacher.settle()
        assert teacher.page.desk.classroom.summary.missing == []
    check(f"teach-class-{theme}", window)


def test_an_address_that_is_not_https_is_refused_in_the_window(learner):
    learner.window.sidebar.fetch("file:///lesson.elocute-lesson")
    learner.wait(lambda: "must begin with https" in learner.window.banner.message.text())
