from datetime import date, timedelta
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.advice import headline
from engine.audio.files import read_audio
from engine.audio.pitch import best_pitches, pitch_fits
from engine.audio.tempo import at_tempo
from engine.coaching.drills import Drills
from engine.coaching.level import level_curves, take_level
from engine.coaching.mastery import Mastery, sound_records
from engine.coaching.material import MinimalPairs, contrast, material_of
from engine.coaching.melody import in_time_with, melody
from engine.coaching.mistakes import all_mistakes, main_mistakes, without_flags
from engine.coaching.placement import suggest
from engine.coaching.reviews import due_sounds, reviewed
from engine.coaching.sounds import articulation
from engine.course.activity import Activity, Line
from engine.course.files import read_lessons
from engine.history.records import SavedTake, TakeRow
from engine.paths import LESSONS
from engine.text.language import Language
from engine.text.phones import bare
from tests.corpora import corpus_rows, needs_corpora
from tests.history.support import LISPED, saved
from tests.support import MISREAD, THINK, clip, model_voice, spoken

ACCENTS = ["en-US", "en-GB"]
# Accepted from those who say them, but never the form that is shown.
UNTAUGHT = {"en": set(), "es-ES": {"ʃ", "ʎ"}, "es-419": {"ʃ", "ʎ", "θ"}, "fr-FR": set()}
TODAY = date(2026, 9, 7)


@pytest.mark.parametrize(
    ("word", "american", "british"),
    [
        ("bath", "bæθ", "bɑːθ"),
        ("lot", "lɑt", "lɒt"),
        ("tomato", "təmeɪtoʊ", "təmɑːtəʊ"),
        ("schedule", "skɛdʒʊl", "ʃedjuːl"),
        ("father", "fɑðɚ", "fɑːðə"),
        ("sorry", "sɑɹi", "sɒɹi"),
        ("story", "stɔɹi", "stɔːɹi"),
        ("caught", "kɑt", "kɔːt"),
        ("hurry", "hɝi", "hʌɹi"),
        ("here", "hiɹ", "hɪə"),
    ],
)
def test_the_accent_sets_the_ipa(word, american, british):
    languages = map(Language, ACCENTS)
    assert ["".join(each.ipa(word, each.word(word).pronunciations[0])) for each in languages] == [
        american,
        british,
    ]


@pytest.mark.parametrize("accent", ACCENTS)
def test_every_sound_has_a_tip_a_minimal_pair_and_examples_that_hold_it(accent):
    language = Language(accent)
    words = [word for word, _ in islice(language.lexicon, 0, None, 23) if word.isalpha()]
    symbols = {
        ipa for w in words for said in language.word(w).pronunciations for ipa in language.ipa(w, said)
    }
    for ipa in symbols | set(language.ipa("", language.phones.symbols[1:])):
        for example in articulation(ipa, language).words.split(", "):
            assert any(
                any(each.startswith(ipa) for each in language.ipa(example, said))
                for said in language.word(example).pronunciations
            ), example
    pairs = MinimalPairs(language)
    for phone in language.phones.symbols[1:]:
        words = pairs.for_mistake(phone, None)[0]
        assert contrast(*(language.read(word).words[0].pronunciations[0] for word in words))[0] == phone


@pytest.mark.parametrize("accent", ["es-ES", "es-419", "fr-FR"])
def test_other_languages_sounds_have_tips_and_pairs_too(accent):
    language = Language(accent)
    pairs = MinimalPairs(language)
    for phone in language.phones.own:
        for example in articulation(language.phones.ipa(phone), language).words.split(", "):
            forms = [said for word in language.read(example).words for said in word.pronunciations]
            assert any(phone in map(bare, said) for said in forms), example
    assert {phone for phone in language.phones.own if not pairs.for_mistake(phone, None)} == UNTAUGHT[accent]


@pytest.mark.parametrize("accent", UNTAUGHT)
def test_the_placement_reading_holds_every_sound(accent):
    language = Language(accent)
    words = language.read(material_of(accent).placement).words
    said = {bare(phone) for word in words for phone in word.pronunciations[0]}
    assert said == set(language.phones.own) - UNTAUGHT[accent]


@given(st.integers(0, 100_000))
def test_a_word_has_one_syllable_for_each_vowel(english, number):
    word, said = next(islice(english.lexicon, number, None))
    vowels = sum(map(english.phones.is_vowel, said))
    syllables = english.syllables(word, said)
    assert len(syllables) == max(1, vowels)
    assert "".join(syllables) in (word, "".join(english.ipa(word, said)))


def test_wrong_stress_is_told_by_its_syllables(tutor):
    (mistake,) = (
        m for m in all_mistakes(tutor.score(clip("hotel-first"), "hotel"), 1) if m.fault == "stress"
    )
    assert headline(mistake, tutor.language) == "In “hotel”, stress “tel”, not “ho”."


def test_at_most_three_kinds_lead_and_the_lessons_own_sound_comes_first(tutor):
    result = tutor.score(spoken("keys", "bed", "fridge"), MISREAD)
    mistakes = all_mistakes(result, 20)
    main = main_mistakes(mistakes, ())
    assert len({mistake.kind for mistake in main}) == 3 < len(mistakes)
    other = next(m for m in mistakes if m.kind not in {each.kind for each in main})
    assert main_mistakes(mistakes, [bare(other.expected)])[0].kind == other.kind
    assert all_mistakes(without_flags(result, [m.flag for m in mistakes]), 20) == []


def test_a_drill_in_a_passage_ends_with_just_that_sentence_and_keeps_its_pins(tutor):
    text = "Last Sunday, Maria lost her keys. She looked under the bed{B IY1 D} and behind the sofa."
    mistake = next(
        m for m in all_mistakes(tutor.score(spoken("keys", "bed"), text), 8) if m.word.text == "bed"
    )
    drill = Drills(tutor.language).for_mistake(mistake, Line(text), Activity("", (), "en", "en-US"))
    first, *_, last = (step.line.text for step in drill.activity.steps)
    assert (first, last) == ("bed{B IY1 D}", text.partition(". ")[2])
    assert not drill.mended_in(tutor.score(clip("bed"), last), 8)
    assert drill.mended_in(tutor.score(clip("bed"), last.replace("IY", "EH")), 8)


def test_a_sound_is_weak_only_after_flags_in_several_words_and_recovers(tutor):
    def mastery(latest_first):
        return sound_records(latest_first, tutor.language.phones)["TH"].mastery

    takes = [saved(tutor, *reading)[0] for reading in LISPED.items()]
    assert mastery(takes[:1] * 10) is Mastery.UNTRIED
    assert mastery(takes) is Mastery.WEAK
    renamed = "I sleeps{TH IH1 NG K} the soup{TH ER1 D} one is cheaper."
    mended = SavedTake(result=tutor.score(clip("think"), renamed), text=renamed, accent="en-US", strictness=8)
    assert mastery([mended, *takes[:2], takes[3]]) is Mastery.LEARNING


def test_reviews_spread_out_while_they_go_well_and_start_again_if_not(tutor):
    good, bad = tutor.score(clip("think"), THINK), saved(tutor, *next(iter(LISPED.items())))[0].result
    review, today, gaps = None, TODAY, []
    for result in (good, good, bad, good):
        review = reviewed("TH", [result], 8, review, today)
        gaps.append((review.due - today).days)
        today = review.due
    assert gaps == [3, 7, 1, 3]
    assert reviewed("TH", [good], 8, review, today - timedelta(1)) is None
    assert reviewed("ZH", [good], 8, None, today) is None
    records = sound_records([], tutor.language.phones)
    assert [len(due_sounds(records, [review], today + timedelta(days))) for days in (-1, 0)] == [0, 1]


def test_placement_names_a_lesson_on_the_weak_sound(tutor):
    samples, text = np.concatenate(list(map(model_voice, LISPED))), " ".join(LISPED.values())
    take = SavedTake(result=tutor.score(samples, text), text=text, accent="en-US", strictness=8)
    assert (
        suggest(take, read_lessons(LESSONS)[0], tutor.language.phones).lessons[0].lesson.title
        == "Think or sink"
    )


def rows(levels, model="compact", text=None):
    return [
        TakeRow("", n, "", text or f"{model}{n}", model, 4, None, level, 1) for n, level in enumerate(levels)
    ]


def test_the_level_pools_recent_sentences_of_one_model_and_grows_surer():
    curves = level_curves([*rows([6.0] * 5, "full"), *rows([1.0] * 9 + [3.0, 4.0] * 10)])
    assert list(curves) == ["full", "compact"]
    first, *_, last = curves["compact"]
    assert (last.value, last.sentences) == (3.5, 20)
    assert first.margin > 2 * last.margin > 0.4


def test_repeating_one_sentence_or_saying_one_word_does_not_lift_the_level(tutor):
    assert level_curves([*rows([3.0] * 9), *rows([6.0] * 50, text="easy")])["compact"][-1].value == 3.3
    assert take_level(tutor.score(clip("fish"), "A fish.")) is None


@needs_corpora
def test_rushing_lifts_the_grade_but_not_the_level(tutor):
    changes = []
    for row in corpus_rows("speechocean762")[::20]:
        usual, rushed = (tutor.score(at_tempo(read_audio(row["audio"]), t), row["text"]) for t in (1, 1.4))
        if take_level(usual) and take_level(rushed):
            changes.append(
                (rushed.grade_expected - usual.grade_expected, take_level(rushed) - take_level(usual))
            )
    grade, level = np.mean(changes, axis=0)
    assert level < 0.05 < grade


def test_slow_speech_keeps_its_pitch_and_is_brought_into_time(tutor):
    samples = clip("think")
    slow = at_tempo(samples, 0.65)
    results = [tutor.score(each, THINK) for each in (samples, slow)]
    usual, slowed = (
        melody(*pair, tutor.language.phones) for pair in zip((samples, slow), results, strict=True)
    )
    moved = in_time_with(usual, *results)
    voiced = np.isfinite(moved.semitones)
    gaps = moved.semitones[voiced] - np.interp(moved.times[voiced], *slowed)
    assert np.isfinite(gaps).sum() > 60
    assert np.nanmedian(np.abs(gaps)) < np.nanstd(moved.semitones) / 2
    middles = [best_pitches(pitch_fits(each))[2] for each in (samples, slow)]
    assert middles[1] == pytest.approx(middles[0], abs=0.5)
