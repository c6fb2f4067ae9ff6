import shutil

import numpy as np
import pytest
import soundfile

from engine.audio.files import read_audio
from engine.audio.units import RATE
from engine.course.activity import Line, activity_of
from engine.course.lessons import Exercise, Lesson, LessonFile
from engine.errors import NoVoiceError
from engine.tutor import Tutor
from engine.voice.bundle import judge, wanted_recordings
from engine.voice.catalogue import voice_download
from engine.voice.phrases import split_phrases
from engine.voice.speaker import Speaker, bundled_folder
from tests.support import SPEECH, THINK, clip, flagged, model_voice, spoken

ACCENTS = ["en-US", "en-GB"]


@pytest.mark.parametrize("accent", ACCENTS)
def test_our_own_scorer_approves_of_every_bundled_recording(either, accent):
    tutor = either.in_language(accent)
    folder, wanted = bundled_folder(tutor.language), wanted_recordings(tutor.language)
    assert {path.name for path in folder.iterdir()} == set(wanted)
    verdicts = {name: judge(tutor, entry, read_audio(folder / name)) for name, entry in wanted.items()}
    assert {name: faults for name, (faults, _) in verdicts.items() if faults} == {}
    phones = sum(len(word.pronunciations[0]) for entry in wanted.values() for word, _ in entry.phrase.words)
    assert sum(len(flags) for _, flags in verdicts.values()) <= 0.015 * phones


def test_without_a_voice_a_word_is_cut_from_its_sentence(tutor):
    speaker, sentence = Speaker("en-US"), Line(THINK)
    word = speaker.say(Line("cheaper", source=(sentence, (25, 32), "cheaper")), 0)
    assert len(word) < len(speaker.say(sentence, 0)) / 3
    assert tutor.score(np.pad(word, 3000), "cheaper").grade >= 4
    with pytest.raises(NoVoiceError, match="not installed"):
        speaker.say(Line("cheaper"), 0)


def test_a_teachers_recording_wins_for_the_sentence_and_for_its_words(tmp_path):
    line = Line(THINK, recording=tmp_path / "teacher.opus")
    shutil.copy(SPEECH / "think.opus", line.recording)
    speaker = Speaker("en-GB")
    assert np.array_equal(speaker.say(line, 0), clip("think"))
    word = speaker.say(Line("think", source=(line, (2, 7), "think")), 0)
    assert 2000 < len(word) < 8000
    assert word.tobytes() in clip("think").tobytes()


def test_a_damaged_voice_is_offered_again():
    path = voice_download("en-US").path
    path.parent.mkdir(parents=True)
    path.write_bytes(b"damaged")
    with pytest.raises(NoVoiceError, match="damaged"):
        Speaker("en-US").say(Line("Not a lesson."), 0)


def test_a_text_without_stops_is_said_in_bounded_phrases(english):
    script = english.read("on and on " * 200)
    phrases = split_phrases(script)
    assert max(len(phrase.words) for phrase in phrases) <= 40
    assert [word.text for phrase in phrases for word, _ in phrase.words] == [
        word.text for word in script.words
    ]


def test_the_voices_follow_their_accent_and_obey_pins(installed, voices):
    tutor = Tutor(model="full")
    text = "The bath has a lot of tomato in it, and that is not on the schedule."
    for accent, vowels in (("en-US", ("AE1", "EY1", "S")), ("en-GB", ("AA1", "AA1", "SH"))):
        speaker = Speaker(accent)
        said = {word.text: word.said for word in tutor.score(speaker.say(Line(text), 0), text).words}
        assert (said["bath"][1], said["tomato"][3], said["schedule"][0]) == vowels
        for phones, other in (("W IH N D", "W AY N D"), ("w aɪ n d", "W IH N D")):
            samples = speaker.say(Line(f"The word wind{{{phones}}} is short."), 0)
            pins = [f"The word wind{{{pin}}} is short." for pin in (phones, other)]
            assert [any(w == "wind" for w, _ in flagged(tutor.score(samples, pin))) for pin in pins] == [
                False,
                True,
            ]


def test_a_teachers_recording_of_a_pair_gives_each_word(tmp_path, tutor):
    soundfile.write(
        tmp_path / "pair.wav", spoken(0.3, model_voice("vest"), 0.4, model_voice("west"), 0.3), RATE
    )
    exercise, speaker = Exercise(pair=("vest", "west"), audio="pair.wav"), Speaker("en-GB")
    file = LessonFile(Lesson(title="", exercises=(exercise,)), tmp_path / "lesson.toml")
    for step in activity_of(file, exercise, None).steps:
        word = speaker.say(step.line, 0)
        assert word.tobytes() in read_audio(tmp_path / "pair.wav").tobytes()
        assert tutor.recognize(np.pad(word, 3000), tutor.choices(step.choices)).text == step.line.text
