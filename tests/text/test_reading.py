import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ElocuteError
from engine.text.language import MAX_CHARACTERS, Language, language_of
from tests.text.support import forms, sounds


def test_a_time_is_never_read_digit_by_digit(english):
    assert forms(english.read("The bus leaves at 7:00."), "7:00") == ["seven o'clock", "seven"]


def test_money_and_years(english):
    script = english.read("It cost $4.50 in 1998.")
    assert set(forms(script, "$4.50")) == {
        "four dollars and fifty cents",
        "four dollars fifty cents",
        "four dollars fifty",
        "four fifty",
    }
    assert forms(script, "1998")[0] == "nineteen ninety eight"


@pytest.mark.parametrize(
    ("text", "written", "accepted"),
    [
        ("at 8:15", "8:15", ["eight fifteen", "quarter past eight"]),
        ("at 9:05 pm", "9:05 pm", ["nine oh five p m"]),
        ("at 17:45", "17:45", ["five forty five", "seventeen forty five", "quarter to six"]),
        ("101 dogs", "101", ["one hundred and one", "a hundred one", "one oh one"]),
        ("1,200 people", "1,200", ["one thousand two hundred", "twelve hundred"]),
        ("in 2005", "2005", ["two thousand and five", "twenty oh five"]),
        ("the 1980s", "1980s", ["nineteen eighties"]),
        ("her 21st", "21st", ["twenty first"]),
        ("on May 5", "5", ["fifth", "the fifth"]),
        ("on 5 May", "5", ["fifth of", "the fifth of"]),
        ("0.5 of it", "0.5", ["zero point five", "point five"]),
        ("3/4 full", "3/4", ["three quarters", "three fourths"]),
        ("£1", "£1", ["one pound", "a pound"]),
        ("$0.99", "$0.99", ["ninety nine cents"]),
        ("€2 million", "€2 million", ["two million euros"]),
        ("run 5 km", "5 km", ["five kilometers"]),
        ("1 kg", "1 kg", ["one kilogram", "one kilo"]),
        ("it is 20°C", "20°C", ["twenty degrees celsius"]),
        ("up 5%", "5%", ["five percent"]),
        ("pages 10–12", "–", ["to", ""]),
        ("salt & pepper", "&", ["and"]),
        ("fruit, e.g. apples", "e.g.", ["for example", "e g"]),
        ("in the U.K. today", "U.K.", ["u k"]),
        ("Henry VIII", "VIII", ["eight", "the eighth"]),
    ],
)
def test_usual_readings_are_accepted_and_the_likeliest_comes_first(english, text, written, accepted):
    found = forms(english.read(text), written)
    assert found[0] == accepted[0]
    assert set(accepted) <= set(found)


def test_abbreviations_do_not_end_a_sentence(english):
    script = english.read("Dr. Ito lives on 3rd St.")
    assert [word.text for word in script.words] == ["doctor", "Ito", "lives", "on", "third", "street"]
    assert len(script.sentences) == 1


def test_sentences(english):
    script = english.read('"Why?" he said. We met J. Smith on St. Mary\'s Rd. It was late!\n\nThe end')
    assert [script.written[start:end] for start, end in script.sentences] == [
        '"Why?" he said.',
        "We met J. Smith on St. Mary's Rd.",
        "It was late!",
        "The end",
    ]


def test_hyphens_dashes_curly_quotes_and_accents(english):
    words = english.read("My 12-year-old can’t come—she’s ill. A naïve café owner").words
    assert [word.text for word in words[:8]] == [
        "My",
        "twelve",
        "year",
        "old",
        "can't",
        "come",
        "she's",
        "ill",
    ]
    assert [w.pronunciations for w in words[9:11]] == [
        w.pronunciations for w in english.read("naive cafe").words
    ]
    assert not any(word.guessed for word in words)


def test_an_unknown_word_is_guessed(english):
    word = english.read("Dr. Blenkworth").words[1]
    assert word.guessed
    assert " ".join(word.pronunciations[0]).replace("2", "0") == "B L EH1 NG K W ER0 TH"


def test_an_unknown_initialism_is_spelled_out(english):
    assert " ".join(english.read("XQJ").words[0].pronunciations[0]) == "EH1 K S K Y UW1 JH EY1"


def test_pins(english):
    assert sounds(english, "I read it yesterday.", 1) == {"R EH1 D", "R IY1 D"}
    assert sounds(english, "I read{R EH1 D} it.", 1) == {"R EH1 D"}
    assert sounds(english, "wind{w ih n d}") == {"W IH N D"}
    assert sounds(english, "about {ə ˈb aʊ t}") == {"AH0 B AW1 T"}
    script = english.read('"R2-D2{AA1 R T UW0}," he said.')
    assert script.written == '"R2-D2," he said.'
    assert [(word.text, word.guessed) for word in script.words] == [
        ("R2-D2", False),
        ("he", False),
        ("said", False),
    ]


def test_strong_and_weak_forms(english):
    assert sounds(english, "as soon as you can") >= {"AE1 Z", "AH0 Z"}
    assert sounds(english, "as soon as you can", 4) >= {"K AE1 N", "K AH0 N"}
    assert sounds(english, "the apple") >= {"DH AH0", "DH IY0"}
    assert sounds(english, "had") == {"HH AE1 D"}


@pytest.mark.parametrize(
    ("word", "american", "british"),
    [
        ("park", "P AA1 R K", "P AA1 K"),
        ("car", "K AA1 R", "K AA1"),
        ("near", "N IH1 R", "N IH1 AH0"),
        ("baths", "B AE1 TH S", "B AA1 TH S"),
        ("new", "N UW1", "N Y UW1"),
        ("tomato", "T AH0 M EY1 T OW2", "T AH0 M AA1 T OW0"),
    ],
)
def test_accents(english, word, american, british):
    assert {american, british} <= sounds(english, word)
    assert american in sounds(Language("en-US"), word) - sounds(Language("en-GB"), word)
    assert british in sounds(Language("en-GB"), word)


def test_american_keeps_its_r_and_british_links_it():
    assert sounds(Language("en-US"), "car") == {"K AA1 R"}
    assert sounds(Language("en-GB"), "car is") == {"K AA1", "K AA1 R"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("🙂 …", "“🙂 …” has no words"),
        (" \n", "empty"),
        ("I say 你好", "“你好” cannot be read as English"),
        ("wind{W IH1 N D", "no closing"),
        ("wind{W QQ}", "“QQ” in the pin of “wind”"),
        ("wind{}", "must hold"),
        ("{W}", "needs a word before"),
        ("a" * 99, "too long"),
        ("a " * MAX_CHARACTERS, "limit of 50,000"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_text_names_the_cause(english, text, cause):
    with pytest.raises(ElocuteError, match=cause):
        english.read(text)


@given(st.lists(st.sampled_from(["us", "it", "dr", "read", "a", "I", "who", "may", "am", "no"]), min_size=1))
def test_letter_case_changes_nothing(english, words):
    readings = [english.read(case(" ".join(words))).words for case in (str.lower, str.upper)]
    assert [word.pronunciations for word in readings[0]] == [word.pronunciations for word in readings[1]]


@pytest.mark.parametrize("code", ["en", "es", "fr"])
@given(st.text("ab cdIXéhrs.,:/-–'’$€%½°º{}0123456789\npm", max_size=30) | st.text(max_size=8))
def test_any_text_is_read_in_order_or_refused(code, text):
    try:
        script = language_of(code).read(text)
    except ElocuteError:
        return
    edges = [edge for token in script.tokens for edge in token.span]
    assert edges == sorted(edges)
    for token in script.tokens:
        start, end = script.sentences[token.sentence]
        assert start <= token.span[0] < token.span[1] <= end
        assert all(said for reading in token.readings for word in reading for said in word.pronunciations)
