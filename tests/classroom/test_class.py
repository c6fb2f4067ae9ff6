import csv
import shutil
from contextlib import nullcontext
from dataclasses import replace

import msgspec
import pytest
from praatio import textgrid

from engine.audio.files import read_audio
from engine.classroom.exports import export_csv, export_html, export_textgrids
from engine.classroom.markbook import FILE, Markbook
from engine.classroom.names import Roll, read_names
from engine.classroom.opening import open_gradebook
from engine.classroom.summary import summarise
from engine.classroom.work import find_work
from engine.cli.commands import run
from engine.course.files import read_lesson
from engine.course.lessons import Exercise, Lesson, LessonFile
from engine.errors import ElocuteError
from engine.history.archive import hand_in
from engine.history.profiles import save_profile
from engine.history.records import Profile
from engine.history.takes import History
from tests.classroom.support import LESSON, NAMES, write_phone_audio, write_work
from tests.history.support import saved
from tests.support import THINK, model_voice, spoken


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = write_work(tmp_path_factory.mktemp("work"))
    (path := folder / "week.toml").write_text(LESSON, encoding="utf-8")
    graded = open_gradebook(folder, LessonFile(read_lesson(path), path), model="compact")
    return replace(graded, markbook=Markbook(names=read_names(NAMES)))


def test_phone_recordings_are_matched_to_learners_and_exercises(book):
    summary = summarise(book)
    assert {
        each.name: [cell and (len(cell.takes), cell.passed) for cell in each.cells]
        for each in summary.learners
    } == {
        "Ana López": [(2, True), None, None, (1, True)],
        "Wei Zhang": [(1, True), (1, True), (1, True), None],
        "=Sam <i>Cole</i>": [(1, False), None, None, (1, False)],
    }
    ana, _, sam = summary.learners
    assert ana.cells[0].best > ana.cells[0].latest
    assert (sam.cells[3].best, sam.needs_help, ana.needs_help) == (None, True, False)
    assert (summary.missing, summary.unusable) == (["Sam Okoro"], ["Mia Novak"])
    assert (summary.sounds[0].name, summary.words[0].name, summary.words[0].learners) == ("/θ/", "third", 2)
    assert 100 < ana.words_a_minute < 250


def test_each_bad_file_is_listed_with_its_cause(book):
    troubles = dict(book.troubles)
    assert list(troubles) == ["Mia.m4a", "Sam.m4a", "wei 2.m4a"]
    assert "damaged" in troubles["Mia.m4a"]
    assert "=Sam <i>Cole</i> or Sam Okoro" in troubles["Sam.m4a"]
    assert "any exercise" in troubles["wei 2.m4a"]


@pytest.mark.parametrize(
    ("file", "owner"),
    [
        ("LOPEZ_ana-3", "López, Ana"),
        ("analopez2", "López, Ana"),
        ("Ana L sentence 4", "López, Ana"),
        ("7B/Ana/WhatsApp Audio 2026-01-02 at 10.15.32", "López, Ana"),
        ("Ana/Grabación 3", "López, Ana"),
        ("Ana's homework (iPhone)", "López, Ana"),
        ("Mueller_hw I will go", "Jonas Müller"),
        ("will oneil", "Will O'Neil"),
        ("Will 2", "Will O'Neil"),
        ("May 3", "May Chen"),
        ("王伟 1", "王伟"),
        ("Tom 1", "Tom"),
        ("Ana Silva 2", None),
        ("I will go", None),
        ("Recording 12 May 2026", None),
        ("WhatsApp Audio 2026-01-02 at 10.15.32", None),
    ],
)
def test_a_files_name_finds_its_learner_and_never_another(file, owner):
    roll = Roll(["López, Ana", "Will O'Neil", "Jonas Müller", "May Chen", "王伟", "王威"], ["I will go."])
    with nullcontext() if owner else pytest.raises(ElocuteError, match="whose it is"):
        assert roll.of_file(file.split("/")) == owner


@pytest.mark.parametrize(
    "pasted",
    [
        "1. Ana López\n\n2. Tom Baker",
        "Ana López, Tom Baker",
        "First name,Last name,Email\nAna,López,a@school.example\nTom,Baker,t@school.example",
        "Class 7B\nNo.\tStudent name\tGroup\n1\tAna López\tBlue\n2\tTom Baker\tRed",
        "1\tAna\tLópez\t7B\n2\tTom\tBaker\t7B",
    ],
)
def test_a_class_list_as_it_is_pasted(pasted):
    assert read_names(pasted) == ["Ana López", "Tom Baker"]


def test_a_class_list_that_would_lose_someone_is_refused():
    for pasted in ("Tom Baker\nTom Baker", "a@school.example\nb@school.example"):
        with pytest.raises(ElocuteError, match="class list"):
            read_names(pasted)


def test_text_stays_text_in_the_spreadsheet_and_the_report(book, tmp_path):
    odd = replace(book, markbook=Markbook(names=[*book.markbook.names, "May 5", "x;=1+1"]))
    export_csv(odd, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["learner"] for row in rows[::4]] == [
        "Ana López",
        "Wei Zhang",
        "'=Sam <i>Cole</i>",
        "Mia Novak",
        "Sam Okoro",
        "'May 5",
        "x;'=1+1",
    ]
    assert [rows[0][key] for key in ("exercise", "attempts", "passed", "from a file")] == [
        THINK,
        "2",
        "yes",
        "yes",
    ]
    export_html(book, tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Week 3" in page
    assert [part for part in ("<i>", "<b>Week", "<script", "src=", "http:", "https:") if part in page] == []


def test_an_independent_reader_opens_the_textgrids(book, tmp_path):
    assert export_textgrids(book, tmp_path) == len(book.takes)
    for path in tmp_path.glob("*.TextGrid"):
        grid = textgrid.openTextgrid(str(path), includeEmptyIntervals=True, reportingMode="error")
        assert grid.validate()
        assert grid.maxTimestamp == pytest.approx(len(read_audio(path.with_suffix(".wav"))) / 16_000)
    grid = textgrid.openTextgrid(str(next(tmp_path.glob("Sam*_1_*.TextGrid"))), includeEmptyIntervals=False)
    assert [entry.label for entry in grid.getTier("words").entries] == THINK[:-1].split()
    assert "θ → s" in [entry.label for entry in grid.getTier("mistakes").entries]
    assert find_work(tmp_path) == ([], [])


def test_hand_ins_are_graded_again_merged_and_overruled_on_the_command_line(tutor, tmp_path, home, capsys):
    def output(*arguments, status=0):
        assert run(["class", str(folder), *arguments]) == status
        return " ".join(" ".join(capsys.readouterr()).split())

    folder, history = tmp_path / "work", History(save_profile(Profile("ana", "en-US")))
    (home / "lessons").mkdir()
    (home / "lessons" / "week.toml").write_text(LESSON, encoding="utf-8")
    place = {"lesson": "<b>Week 3</b>", "exercise": "What do bees make?", "right": True, "passed": True}
    history.add([saved(tutor, "They make milk.", **place), saved(tutor, "Good morning.", lesson="Another")])
    hand_in(history, place["lesson"], folder)
    take, audio = saved(tutor, THINK, **place | {"exercise": THINK})
    history.add([(msgspec.structs.replace(take, result=replace(take.result, grade=1)), audio)])
    assert run(["lesson", "hand-in", place["lesson"], "--learner", "Ana", "--out", str(folder)]) == 0
    (tmp_path / "names.txt").write_text(NAMES, encoding="cp1252")

    assert "Ana López 6.0 1/4" in output("--names", str(tmp_path / "names.txt"))
    listed = output("--takes")
    assert (listed.count("Ana López"), listed.count("wrong answer"), "from a file" in listed) == (2, 1, False)
    assert "4.1 In “third”, /θ/ was not clear." in output(
        "--take", take.id[:12], "--grade", "2", "--wrong", "4.1"
    )
    assert "grade 2 machine 6" in output("--takes", "--strictness", "3")
    assert "In “" not in output("--take", take.id[:12], "--reset")

    reworded = LESSON.replace("Week 3", "TH").replace("What do", "WHAT do")
    (tmp_path / "new.toml").write_text(reworded.replace("[[exercise]]", '[[exercise]]\ntitle = "One"', 1))
    assert "Ana López 6.0 1/4" in output("--lesson", str(tmp_path / "new.toml"))
    assert "<b>TH</b>" in output()

    shutil.copy(tmp_path / "names.txt", folder / "Mia.elocute-takes")
    assert "Mia.elocute-takes: Cannot open" in output(status=1)
    (folder / FILE).write_text("{")
    assert "Mend it, or move it away" in output(status=2)


def test_a_folder_that_is_not_there(tmp_path):
    with pytest.raises(ElocuteError, match="not a folder"):
        find_work(tmp_path / "absent")


def test_a_pair_is_passed_only_when_both_words_are(tmp_path):
    file = LessonFile(Lesson(title="V", exercises=(Exercise(pair=("vest", "west")),)), tmp_path / "v.toml")
    for name, word in (("Ana 1", "vest"), ("Ana 2", "west"), ("Wei 2", "west")):
        write_phone_audio(tmp_path / f"{name}.webm", spoken(0.3, model_voice(word), 0.3))
    learners = summarise(open_gradebook(tmp_path, file)).learners
    assert [(learner.name, learner.passed) for learner in learners] == [("Ana", 1), ("Wei", 0)]
