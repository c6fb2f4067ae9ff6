import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.decode.grammar import Grammar
from engine.decode.graph import states_of
from engine.errors import ElocuteError
from tests.support import clip, room, spoken

ORDER = """#JSGF V1.0 UTF-8 en;
grammar cafe;
/* A comment
   of two lines. */
public <order> = [I would like] <count> <size>* (coffees {coffee} | teas {tea}) [please];
<count> = /3/ two {2} | /1/ "3" {3}; // a number in quotes
<size> = small | large;
"""


def answer(english, source, said):
    """What the grammar makes of a flawless reading of `said`."""
    phones = [
        0,
        *(english.phones.number(s) for w in english.read(said).words for s in w.pronunciations[0]),
        0,
    ]
    states = states_of(np.array(phones)).ravel().repeat(3)
    emissions = np.where(np.arange(124) == states[:, None], 0, -6).astype(np.float32)
    return next(iter(Grammar.from_jsgf(source, english).answers(emissions)), None)


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("go (left | right) [now]", "go left"),
        ("go (left | right) [now]", "go right now"),
        ("(red | blue)+ ball", "red blue red ball"),
        ("very* good", "good"),
        ("([very] [nice])* good", "nice very nice nice good"),
        ("((red blue+)+ stop)+", "red blue blue red blue stop red blue stop"),
        ("<NULL> yes | <VOID> no", "yes"),
        ("fish [and <top>]", "fish and fish and fish"),
        ("zorblat | blenkworth", "blenkworth"),
    ],
)
def test_each_construct(english, rules, said):
    assert answer(english, f"public <top> = {rules};", said).text == said


def test_a_repeat_does_not_leak_into_its_neighbour(english):
    assert answer(english, "public <top> = red+ | blue;", "red blue").text in ("red", "blue", "red red")


def test_tags_and_the_grammars_own_words(english):
    assert answer(english, ORDER, "three large teas")[:2] == ("3 large teas", ("3", "tea"))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("public <a> = yes |\n| no;", "Line 2 .* expected a word"),
        ("public <a> = (yes\n| no;", "Line 2 .* close the “\\(” on line 1"),
        ("public <a> = yes\n<b> = no;", "Line 2 .* “;” to end <a>"),
        ("public <a> = yes\n", "Line 1 .* end of the file"),
        ("\n\npublic <a> = <b>;", "Line 3 .* <b> is not defined"),
        ("public <a> = x;\n<a> = y;", "Line 2 .* already defined"),
        ("<a> = yes;", "no rule is public"),
        ("public <a> = <b> x;\n<b> = [y] <a> | z;", "Line 2 .* left-recursive"),
        ("public <a> = x <a> y | z;", "only as its very last item"),
        ("public <a> = yes {tag;", "Line 1 .* unmatched"),
        ("import <other.*>;", "imports are not supported"),
        ("public <a> = 你好;", "Line 1 .* cannot be read as English"),
        ("public <a> = " + "(" * 2000, "nested too deeply"),
        (
            "public <r0> = a;" + "".join(f"public <r{n + 1}> = <r{n}> <r{n}>;" for n in range(40)),
            "limit of 20,000",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_grammar_gets_its_line_and_cause(english, source, message):
    with pytest.raises(ElocuteError, match=message):
        Grammar.from_jsgf(source, english)


@given(
    st.lists(
        st.sampled_from([*"()[]|*+", "yes", "no", "<a>", "<NULL>", "<VOID>", "{t}", "/0/", "/2/"]), max_size=8
    )
)
def test_any_rule_compiles_or_is_refused(english, parts):
    try:
        found = answer(english, f"public <a> = {' '.join(parts)};", "yes no")
    except ElocuteError as error:
        assert str(error).startswith("Line 1 of the grammar")
    else:
        assert found is None or set(found.text.split()) <= set(parts)


def test_a_spoken_choice_is_recognised_and_graded(tutor):
    grammar = tutor.choices(["A ship.", "A sheep.", "A fish."])
    for name in ("sheep", "fish"):
        result = tutor.recognize(clip(name), grammar)
        assert (result.status, result.text) == ("recognized", f"A {name}.")
        assert result.grade == tutor.score(clip(name), result.text).grade


def test_a_spoken_order(tutor):
    result = tutor.recognize(spoken("um", 0.4, "order"), tutor.jsgf(ORDER))
    assert (result.text, result.tags) == ("I would like two small coffees please", ("2", "coffee"))


@pytest.mark.parametrize(
    ("audio", "status"),
    [("fridge", "off_text"), ("orange", "off_text"), (2.0, "no_speech"), (0, "no_speech")],
)
def test_speech_outside_the_grammar_is_refused(tutor, audio, status):
    for grammar in (tutor.jsgf(ORDER), tutor.choices(["A ship.", "A sheep."])):
        result = tutor.recognize(spoken(audio), grammar)
        assert (result.status, result.text, result.grade) == (status, None, None)


def test_an_overlong_answer_is_refused(tutor):
    with pytest.raises(ElocuteError, match="limit of 60 seconds"):
        tutor.recognize(room(61), tutor.choices(["yes"]))
