import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.audio.units import RATE, to_samples
from tests.support import STORY, THINK, clip, miscues, room, spoken

PASSAGE = " ".join(STORY.values())
BLOCK = to_samples(0.075)  # as the window feeds it


def follow(take, samples):
    """The progress after each block, by the time at which the block ended."""
    return {
        (start + BLOCK) / RATE: take.feed(samples[start : start + BLOCK])
        for start in range(0, len(samples), BLOCK)
    }


@settings(max_examples=8)
@given(st.lists(st.floats(0, 1), max_size=30), st.booleans())
def test_audio_cut_into_any_chunks_gives_the_same_result(tutor, cuts, passage):
    samples, text = (spoken("keys", 0.7, "bed", "fridge"), PASSAGE) if passage else (clip("think"), THINK)
    take = tutor.start(text)
    for chunk in np.split(samples, sorted(int(cut * len(samples)) for cut in cuts)):
        take.feed(chunk)
    assert take.finish() == tutor.score(samples, text)


def test_each_word_lights_up_within_300_ms_of_its_end(tutor):
    take = tutor.start(STORY["bed"])
    seen = follow(take, spoken(0.5, "bed", 0.5))
    words = [word for word in take.finish().words if not word.miscue]
    assert len(words) == 9
    for word in words:
        lit = min(
            time for time, progress in seen.items() if progress.reading and progress.reading >= word.span
        )
        assert word.start < lit <= word.end + 0.3


def test_each_sentence_is_graded_as_it_finishes(tutor):
    take = tutor.start(PASSAGE)
    seen = follow(take, spoken("keys", 1.0, "bed", "fridge"))
    for number, sentence in enumerate(take.finish().sentences[:2]):
        shown = min(time for time, progress in seen.items() if len(progress.sentences) > number)
        assert sentence.end < shown < sentence.end + 1.6
        assert seen[shown].sentences[number] == sentence


@pytest.mark.parametrize(
    ("parts", "text", "earliest", "latest"),
    [
        (["think"], THINK, 0.5, 1.3),
        (["keys"], PASSAGE, 5.5, 6.5),
        (["order"], THINK, 0.5, 6.5),
        ([0], THINK, 11, 13),
    ],
    ids=["complete", "unfinished", "another text", "silent"],
)
def test_recording_stops_by_itself(tutor, parts, text, earliest, latest):
    seen = follow(tutor.start(text), spoken(*parts, 13.0))
    stopped = min(time for time, progress in seen.items() if progress.finished)
    assert earliest < stopped - len(spoken(*parts)) / RATE < latest


def test_a_skipped_sentence_gets_the_lowest_grade(tutor):
    result = tutor.score(spoken("keys", 0.5, "fridge"), PASSAGE)
    assert [(s.grade == 1, s.start is None) for s in result.sentences] == [
        (False, False),
        (True, True),
        (False, False),
    ]
    assert miscues(result) == [("omitted", word) for word in STORY["bed"][:-1].split()]


@pytest.mark.parametrize("stop", [".", ","], ids=["sentences", "one endless sentence"])
def test_five_minutes_are_graded_to_the_end(tutor, stop):
    round_trip = spoken("keys", 0.3, "bed", 0.8, "fridge", 0.5)
    result = tutor.score(np.tile(round_trip, 30), " ".join([PASSAGE.replace(".", stop)] * 30))
    assert len(result.sentences) == (90 if stop == "." else 1)
    assert result.scores.completeness == 100
    assert min(sentence.grade for sentence in result.sentences) >= 4
    assert result.words[-1].end > 300


def test_a_long_wait_before_reading(tutor):
    result = tutor.score(np.concatenate([room(29), clip("think")]), THINK)
    assert miscues(result) == []
    assert result.words[0].start == pytest.approx(29.15, abs=0.1)


def test_a_wrong_single_word_does_not_keep_the_learner_waiting(tutor):
    seen = follow(tutor.start("kettle"), spoken(0.5, "orange", 4.0))
    assert (
        min(time for time, progress in seen.items() if progress.finished) < len(clip("orange")) / RATE + 2.5
    )
