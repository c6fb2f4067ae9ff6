import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.course.files import examine_pasted, examine_toml, read_lesson
from engine.course.lessons import Exercise
from engine.course.typed import decode
from engine.errors import ElocuteError
from tests.authoring.support import GUIDE

TEXTS = ["Well, I can't come.", 'She said "café"; he left.', "1.5 million people live here."]
CURLY = ["Well, I can’t come.", "She said “café”; he left.", "1.5 million\u00a0people live here. "]


def read(tmp_path, name, content, encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return read_lesson(tmp_path / name).exercises


def workbook(tmp_path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    return read_lesson(tmp_path / "a.xlsx").exercises


@pytest.mark.parametrize(
    ("name", "shape", "encoding"),
    [
        ("a.txt", "```\n{}\n{}\n{}\n```", "utf-8"),
        ("a.TXT", "1. {}\r\n\r\n2) {}\r\n(3)\t{}\r\n", "cp1252"),
        ("a.txt", "• {}\r- {}\r* {}", "utf-16"),
        ("a.txt", "No\tText\n1\t{}\n2\t{}\n3\t{}", "utf-16"),
        ("a.csv", "text\n{}\n{}\n{}\n", "utf-8-sig"),
        ("a.csv", 'Unit 4, part 2;;\n;;\nNo; TEXT ;Notes\n1;{};\n;;\n2;"{}";hard\n3;{}\n', "cp1252"),
        ("a.csv", 'sep=,\nSentences,\nnotes,Sentence\n,"{}"\n,{}\n,{}', "utf-8"),
        ("a.tsv", "Text\t\n1. {}\t\n2. {}\t\nText\t\n3. {}\t\n", "utf-8"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_lesson(tmp_path, name, shape, encoding):
    assert read(tmp_path, name, shape.format(*CURLY), encoding) == tuple(Exercise(text=t) for t in TEXTS)


def test_a_workbook_with_a_title_and_every_column(tmp_path):
    rows = [
        ["Week 3"],
        [],
        [None, "Text", "KIND", "Question", "A", "Option B", "Correct answer", "Pair", "Translation (es)"],
        [1, 13, "Listen and repeat", None, None, None, None, None, "trece"],
        [],
        [2, None, None, "Which swims?", "A fish.", "A cat.", "a fish"],
        [3, *[None] * 6, "ship / sheep"],
    ]
    assert workbook(tmp_path, [["Notes to self"]], rows) == (
        Exercise(stated_kind="repeat", text="13", translation="trece"),
        Exercise(prompt="Which swims?", choices=("A fish.", "A cat."), answer="a fish"),
        Exercise(pair=("ship", "sheep")),
    )


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [
        ("Hello,Hola\nBye,Adiós", "utf-8", "line 1: It looks like a table"),
        ("text,translation\nHi,Hola\nWell, bye,Adiós", "utf-8", "line 3: The row has more cells"),
        ("translation\nHola", "utf-8", "no column is headed"),
        ("text,Text\nHi,Bye", "utf-8", "Two columns hold the text"),
        ("text;translation\nThank you.;Спасибо", "cp1251", "Save it again as UTF-8"),
        ("text\nI can’t come.", "mac_roman", "Save it again as UTF-8"),
        ("text;translation\nHi;Hola\n;Adiós", "utf-8", "line 3: The exercise has nothing to say"),
        ('text,translation\n"Hi,Hola\nBye,Adiós\nYes,Sí', "utf-8", "line 2: A quote is not closed"),
        ("text\n\n", "utf-8", "It is empty"),
        ("text\n" + "Hello.\n" * 150_000, "utf-8", "limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_an_ambiguous_file_names_its_cause(tmp_path, content, encoding, cause):
    with pytest.raises(ElocuteError, match=cause):
        read(tmp_path, "a.csv", content, encoding)


def test_an_ambiguous_workbook_names_its_cause(tmp_path):
    with pytest.raises(ElocuteError, match=r"line 2: .*date or time"):
        workbook(tmp_path, [["text"], [datetime.time(8, 15)]])
    with pytest.raises(ElocuteError, match="Several sheets"):
        workbook(tmp_path, [["text"], ["One."]], [["text"], ["Two."]])
    with pytest.raises(ElocuteError, match=r"not an \.xlsx"):
        read(tmp_path, "b.xlsx", "text\nHello.")


@pytest.mark.parametrize(
    ("pasted", "texts"),
    [
        ("1 Hello.\n2 Bye.", ["Hello.", "Bye."]),
        ("a. Hello.\nb. Bye.", ["Hello.", "Bye."]),
        ("1\tHello.\n2\tBye.", ["Hello.", "Bye."]),
        ("word\ncat\ntext\nsentence", ["word", "cat", "text", "sentence"]),
        ("Text\nHello.", ["Hello."]),
        ("1 apple\n2 apples", ["1 apple", "2 apples"]),
        ("A. Smith came.\n-5 is cold.\n3 Cats", ["A. Smith came.", "-5 is cold.", "3 Cats"]),
    ],
)
def test_only_a_lists_own_numbers_are_dropped(pasted, texts):
    assert [exercise.text for exercise in examine_pasted(pasted, "").usable("").exercises] == texts


@given(
    st.lists(st.sampled_from(["text", "pair", "choices", "answer", "kind", *'\t\n\r",;|1.é\0 ', "Hi"])).map(
        "".join
    )
)
def test_any_list_gives_a_lesson_or_a_message(pasted):
    reading = examine_pasted(pasted, "")
    assert reading.located(reading.problems) or reading.lesson.exercises


@given(
    st.lists(
        st.tuples(st.integers(0, len(GUIDE)), st.integers(0, 30), st.sampled_from([*'"[]{}=\n#.1', ""])),
        max_size=3,
    )
)
def test_a_mangled_lesson_gives_a_lesson_or_problems_on_its_lines(edits):
    source = GUIDE
    for place, length, text in edits:
        source = source[:place] + text + source[place + length :]
    reading = examine_toml(source, thorough=True)
    assert reading.problems or reading.lesson.exercises
    assert all(1 <= line <= source.count("\n") + 1 for line, _ in reading.located(reading.problems))


@given(st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"]), min_size=1))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(f"text\n{text}".encode()) == f"text\n{text}"
