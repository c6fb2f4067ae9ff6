"""What learners really do, through the whole engine."""

import numpy as np
import pytest
import soxr
from scipy.signal import lfilter

from engine.advice import band_remark, word_remarks
from engine.assessment import Stress
from engine.audio.files import read_audio
from engine.audio.units import RATE, to_samples
from engine.course.sample import SAMPLE_AUDIO, SAMPLE_TEXT
from tests.support import STORY, THINK, clip, flagged, miscues, room, spoken


@pytest.fixture(scope="module")
def tutor(either):
    return either


@pytest.fixture(scope="module")
def clean(tutor):
    return tutor.score(clip("think"), THINK)


def split_before(result, index):
    return np.split(clip("think"), [to_samples(result.words[index].start)])


def cough():
    burst = lfilter([1], [1, -0.7], np.random.default_rng(0).normal(size=4000))
    return (0.15 * burst * np.exp(-np.arange(4000) / 900)).astype(np.float32)


def test_a_good_reading(clean):
    assert (clean.status, flagged(clean), miscues(clean)) == ("scored", [], [])
    assert clean.grade >= 5
    edges = [edge for word in clean.words for phone in word.phones for edge in (phone.start, phone.end)]
    assert edges == sorted(edges)
    assert [THINK[slice(*word.span)] for word in clean.words] == THINK[:-1].split()


def test_the_sample_has_exactly_its_one_mistake(tutor):
    result = tutor.score(SAMPLE_AUDIO, SAMPLE_TEXT)
    assert flagged(result) == [("third", "TH")]
    assert result.words[3].phones[0].heard == "S"


@pytest.mark.parametrize(("said", "text"), [("orange", "kettle"), ("fridge", THINK), ("order", STORY["bed"])])
def test_another_text_gets_no_grade(tutor, said, text):
    result = tutor.score(clip(said), text)
    assert (result.status, result.grade, result.words) == ("off_text", None, ())
    assert "Read the words" in result.message


@pytest.mark.parametrize(
    ("said", "text", "wrong"),
    [("kelephone", "telephone", "T"), ("cup", "cap", "AE1"), ("two-cat", "two cats", "S")],
)
def test_only_the_wrong_phone_is_flagged(tutor, said, text, wrong):
    assert flagged(tutor.score(clip(said), text)) == [(text.split()[-1], wrong)]


def test_a_dropped_phone_is_heard_as_nothing(tutor):
    assert tutor.score(clip("two-cat"), "two cats").words[1].phones[-1].heard == ""
    assert flagged(tutor.score(clip("two-cats"), "two cats")) == []


@pytest.mark.parametrize(("said", "text", "before"), [("eschool", "school", 0), ("bigu", "big", 3)])
def test_an_extra_vowel_is_reported_at_its_place(tutor, said, text, before):
    (word,) = tutor.score(clip(said), text).words
    assert [added.before for added in word.added] == [before]


def test_half_a_sentence(tutor, clean):
    result = tutor.score(spoken(split_before(clean, 4)[0], 0.5), THINK)
    assert miscues(result) == [("omitted", "one"), ("omitted", "is"), ("omitted", "cheaper")]
    assert result.scores.completeness == pytest.approx(400 / 7, abs=0.1)
    assert result.grade <= clean.grade - 2
    skipped = result.words[-1]
    assert (skipped.start, {(p.score, p.flagged_from, p.heard) for p in skipped.phones}) == (
        None,
        {(0, 1, "")},
    )


@pytest.mark.parametrize("interruption", ["um", "cough", "false start", "long pause"])
def test_an_interruption_spoils_nothing_and_does_not_stop_recording(tutor, clean, interruption):
    before, after = split_before(clean, 3)
    sound = {"um": "um", "cough": cough(), "false start": after[:4000], "long pause": 3.0}[interruption]
    take = tutor.start(THINK)
    blocks = np.array_split(spoken(before, 0.4, sound, 0.4, after), 60)
    assert not any(take.feed(block).finished for block in blocks)
    result = take.finish()
    assert [word.text for word in result.words if not word.miscue] == THINK[:-1].split()
    assert flagged(result) == []
    delay = len(spoken(0.4, sound, 0.4)) / RATE
    assert result.words[-1].start == pytest.approx(clean.words[-1].start + delay, abs=0.04)
    assert result.pace.pauses
    assert result.pace.words_correct_per_minute < clean.pace.words_correct_per_minute


def test_skipped_added_and_repeated_words(tutor, clean):
    assert miscues(tutor.score(clip("think"), THINK.replace("one", "green one"))) == [("omitted", "green")]
    assert miscues(tutor.score(clip("think"), THINK.replace("third ", ""))) == [("inserted", None)]
    again = spoken(split_before(clean, 4)[0], 0.2, split_before(clean, 2)[1])
    assert miscues(tutor.score(again, THINK)) == [("repeated", "the"), ("repeated", "third")]


def test_speech_from_the_very_first_sample(tutor, clean):
    result = tutor.score(split_before(clean, 1)[1], THINK[2:])
    assert (result.words[0].start, flagged(result)) == (0, [])


@pytest.mark.parametrize(("said", "time"), [("bus-seven", ["seven"]), ("bus-oclock", ["seven", "o'clock"])])
def test_either_reading_of_a_time(tutor, said, time):
    result = tutor.score(clip(said), "The bus leaves at 7:00.")
    assert [(word.text, word.span, word.miscue) for word in result.words[4:]] == [
        (t, (18, 22), None) for t in time
    ]


def test_a_guessed_word_is_not_held_against_the_learner(tutor, clean):
    result = tutor.score(clip("think"), THINK.replace("cheaper", "chaiparr"))
    assert result.words[-1].guessed
    assert all(phone.flagged_from is None for phone in result.words[-1].phones)
    assert result.grade >= clean.grade
    assert flagged(tutor.score(clip("think"), THINK.replace("cheaper", "chaiparr{CH AY1 P AA0 R}")))


@pytest.mark.parametrize(
    ("samples", "status", "advice"),
    [
        (np.zeros(0), "no_speech", "muted"),
        (np.zeros(2 * RATE), "no_speech", "muted"),
        (room(0.005), "no_speech", "muted|closer"),
        (room(2), "no_speech", "closer"),
        (room(2) * 1000, "no_speech", "closer"),
        (np.sin(np.arange(2 * RATE) * 0.17), "no_speech", "closer"),
        ((clip("think") * 60).clip(-1, 1), "bad_audio", "Move back"),
    ],
)
def test_unusable_sound_gets_advice_and_no_grade(tutor, samples, status, advice):
    result = tutor.score(samples, THINK)
    assert (result.status, result.grade) == (status, None)
    assert any(phrase in result.message for phrase in advice.split("|"))


def test_loudness_changes_nothing(tutor, clean):
    assert tutor.score(clip("think") / 32, THINK) == clean


@pytest.mark.parametrize(("said", "text", "heard"), [("kelephone", "telephone", "K"), ("cup", "cap", "AH")])
def test_the_phone_that_was_said_is_named(tutor, said, text, heard):
    (word,) = tutor.score(clip(said), text).words
    assert [phone.heard for phone in word.phones if (phone.flagged_from or 99) <= tutor.strictness] == [heard]


def test_stress_on_the_wrong_syllable(tutor):
    (right,), (wrong,) = (tutor.score(clip(said), "hotel").words for said in ("hotel", "hotel-first"))
    assert (right.stress, wrong.stress) == (Stress(3, 3), Stress(3, 1))
    assert wrong.stress_score < 90 < right.stress_score
    assert word_remarks(wrong, 1, tutor.language)[-1] == "stress “tel”, not “ho”"


def test_only_a_word_with_a_choice_of_syllables_has_a_stress(clean):
    assert [word.text for word in clean.words if word.stress] == ["cheaper"]


def test_a_headset_is_not_blamed_for_sounds_that_it_cannot_carry(tutor, clean):
    text = SAMPLE_TEXT.replace("cheaper", "keeper")
    result = tutor.score(soxr.resample(read_audio(SAMPLE_AUDIO), RATE, 8000), text, 8000)
    assert flagged(result) == [("keeper", "K")]
    assert "/z/, /θ/" in band_remark(result, tutor.language)
    assert band_remark(clean, tutor.language.phones) is None


@pytest.mark.parametrize("neighbour", ["bed", "think"])
def test_the_near_voice_is_graded_over_a_neighbour(tutor, clean, neighbour):
    other = np.resize(np.roll(soxr.resample(clip(neighbour), RATE, RATE * 0.8), 5000), len(clip("think")))
    result = tutor.score(clip("think") + other * 0.12, THINK)
    assert (result.grade >= clean.grade - 1, miscues(result)) == (True, [])


def test_a_drowned_voice_gets_a_retake(tutor):
    crowd = sum(np.resize(clip(name), len(clip("think"))) for name in ("bed", "order"))
    result = tutor.score(clip("think") + crowd * 0.7, THINK)
    assert (result.status, result.grade) == ("bad_audio", None)
    assert "Move closer" in result.message


def test_an_answer_longer_than_whisper_hears_at_once(tutor):
    samples = np.tile(spoken(*STORY), 5)
    text = " ".join([*STORY.values()] * 5).replace(".", ",")
    assert len(samples) > 40 * RATE
    assert tutor.recognize(samples, tutor.choices([text, THINK])).scores.completeness == 100
