"""Spanish and French through the real engine. The figures themselves are in docs/languages.md."""

import json

import numpy as np
import pytest

from engine.audio.files import read_audio
from engine.audio.tempo import at_tempo
from engine.cli.commands import run
from engine.paths import ASSETS
from engine.text.language import language_names
from engine.tutor import Tutor
from tests.corpora import corpus_rows, needs_corpora
from tests.support import PERA, PERRO, SOUPE, SPEECH, THINK, VOITURE, clip, flagged, spoken

CORPORA = {"es": "spanish", "fr": "french"}
READINGS = {"es": ("pera", PERA), "fr": ("soupe", SOUPE)}
# A text that the clip is wrong for: the word, the phone that it asks for, and the one that is said.
MISREADINGS = {
    "es": (PERA.replace("pera", "perra"), ("perra", "r", "ɾ")),
    "fr": (SOUPE.replace("soupe", "soupe{s y p}"), ("soupe", "y", "u")),
}


@pytest.fixture(params=[(code, model) for code in CORPORA for model in ("compact", "full")], ids="-".join)
def other(request):
    if request.param[1] == "full":
        request.getfixturevalue("installed")
    return Tutor(*request.param)


def test_a_right_reading_passes_and_a_wrong_sound_is_named(other):
    name, text = READINGS[other.language.code]
    result = other.score(clip(name), text)
    assert (result.grade >= 4, result.estimated, flagged(result)) == (True, True, [])

    text, (word, expected, said) = MISREADINGS[other.language.code]
    result = other.score(clip(name), text)
    assert flagged(result) == [(word, expected)]
    assert [phone.heard for phone in result.words[-1].phones if phone.phone == expected] == [said]


def test_an_english_accent_is_graded_lower_and_its_r_is_named(other):
    name, text = {"es": ("perro-english", PERRO), "fr": ("voiture-english", VOITURE)}[other.language.code]
    result = other.score(clip(name), text)
    phones = [phone for word in result.words for phone in word.phones]
    assert 2 <= result.grade <= 4
    assert {p.phone for p in phones if p.heard == "ɹ"} <= {"r", "ɾ", "ʁ"}
    assert all(word.phones[-1].phone == "ɾ" for word in result.words if word.text == "por")
    assert sum(p.heard == "ɹ" and p.flagged_from <= result.strictness for p in phones) >= 2


def test_english_speech_is_refused_and_choices_are_told_apart(other):
    name, text = READINGS[other.language.code]
    assert other.score(clip("think"), text).status == "off_text"
    rival = {"es": "Mario tiene una perra.", "fr": "Nous voulons de la salade."}[other.language.code]
    assert other.recognize(clip(name), other.choices([rival, text])).text == text


def test_a_live_take_ends_by_itself_with_the_files_result(other):
    name, text = READINGS[other.language.code]
    samples, take = spoken(name, 2.0), other.start(text)
    assert [take.feed(piece).finished for piece in np.array_split(samples, 30)][-1]
    assert take.finish() == other.score(samples, text)


@needs_corpora
def test_natives_pass_even_when_slow_and_other_sentences_do_not(other):
    rows = corpus_rows(CORPORA[other.language.code])[::3]
    results = [other.score(row["audio"], row["text"]) for row in rows]
    assert np.mean([result.grade >= 5 for result in results]) > 0.7
    phones = sum(len(word.phones) for result in results for word in result.words)
    assert sum(len(flagged(result)) for result in results) < 0.06 * phones
    slow = [other.score(at_tempo(read_audio(row["audio"]), 0.7), row["text"]) for row in rows[:3]]
    assert {result.status for result in slow} == {"scored"}
    swapped = [other.score(row["audio"], rows[-1]["text"]) for row in rows[:3]]
    assert {result.status for result in swapped} == {"off_text"}


def test_the_command_calls_the_grade_an_estimate_except_in_english(capsys):
    for code, name, text in (("es-419", "pera", PERA), ("en", "think", THINK)):
        command = ["score", str(SPEECH / f"{name}.opus"), "--text", text, "--language", code]
        assert (run(command), "estimate" in capsys.readouterr().out) == (0, code != "en")
        assert (run([*command, "--json"]), json.loads(capsys.readouterr().out)["estimated"]) == (
            0,
            code != "en",
        )


@pytest.mark.parametrize("code", language_names())
def test_the_compact_model_is_small(code):
    assert 1e6 < sum(path.stat().st_size for path in (ASSETS / code / "compact").iterdir()) <= 2.5e6
