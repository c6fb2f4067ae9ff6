"""Spanish and French beyond the checks that they must pass. It needs the corpora and the American voice.

python -m tests.benchmarks.languages
"""

import numpy as np
import onnxruntime
import soxr

from engine.audio.files import read_audio
from engine.audio.tempo import at_tempo
from engine.audio.units import RATE
from engine.course.files import read_lessons
from engine.course.lessons import in_language
from engine.paths import LESSONS
from engine.text.language import language_of
from engine.text.phones import bare, is_stressed
from engine.tutor import Tutor
from engine.voice.phrases import split_phrases
from engine.voice.piper import Piper
from tests.benchmarks.timing import row, timed
from tests.corpora import corpus_rows
from tests.support import flagged

CORPORA = {"es": "spanish", "fr": "french"}
# What an English speaker says for each phone, where that is not its letter in capitals.
NEAREST = (
    "a:AA e:EY ɛ:EH i:IY o:OW ɔ:AO u:UW y:UW ø:UH œ:AH ə:AH ɛ̃:AE-N ɑ̃:AA-N ɔ̃:AO-N ɡ:G tʃ:CH θ:S ʃ:SH ʒ:ZH "
    "x:HH ʝ:Y ɲ:N-Y ŋ:NG ɾ:R r:R ʁ:R j:Y ɥ:W"
)


def with_english_sounds(text, language):
    english, nearest = language_of("en"), dict(pair.split(":") for pair in NEAREST.split())

    def pin(said):
        stressed = [is_stressed(phone) or not any(map(is_stressed, said)) for phone in said]
        return " ".join(
            sound + ("1" if stress else "0") * english.phones.is_vowel(sound)
            for phone, stress in zip(said, stressed, strict=True)
            for sound in nearest.get(bare(phone), phone.upper()).split("-")
        )

    words = " ".join(f"word{{{pin(word.pronunciations[0])}}}" for word in language.read(text).words)
    return np.concatenate(list(map(Piper("en-US").say, split_phrases(english.read(words)))))


def accented_readings(code):
    onnxruntime.set_seed(0)
    exercises = [e for file in in_language(read_lessons(LESSONS)[0], code) for e in file.lesson.exercises]
    texts = [e.text for e in exercises if 20 < len(e.text) < 70]
    return [(with_english_sounds(text, language_of(code)), text) for text in texts]


def report(name, tutor, readings):
    results = [tutor.score(*reading) for reading in readings]
    graded = [result for result in results if result.grade]
    phones = sum(len(word.phones) for result in graded for word in result.words)
    figures = f"{len(graded)} of {len(results)} graded"
    if graded:
        figures += f", mean {np.mean([result.grade_expected for result in graded]):.1f}"
        figures += f", {sum(len(flagged(result)) for result in graded) / phones:.1%} flagged"
    row(name, more=figures)
    return graded


def measure(tutor, rows, accented):
    natives = [(read_audio(each["audio"]), each["text"]) for each in rows]
    graded = report("Natives", tutor, natives)
    stresses = [word.stress.misplaced for result in graded for word in result.words if word.stress]
    row("Natives' words with misplaced stress", more=f"{sum(stresses)} of {len(stresses)}")
    report("Slowed to 70%", tutor, [(at_tempo(samples, 0.7), text) for samples, text in natives])
    narrow = [(soxr.resample(soxr.resample(s, RATE, 8000), 8000, RATE), text) for s, text in natives]
    report("An 8 kHz headset", tutor, narrow)
    others = [
        (s, other) for (s, text), (_, other) in zip(natives, natives[5:], strict=False) if text != other
    ]
    report("Another sentence", tutor, others)
    report("English sounds", tutor, accented)
    seconds = sum(len(samples) for samples, _ in natives) / RATE
    row("Score a second of speech", timed(lambda: [tutor.score(*each) for each in natives], 3) / seconds)


if __name__ == "__main__":
    for language, corpus in CORPORA.items():
        readings = accented_readings(language)
        for model in ("compact", "full"):
            print(language, model)
            measure(Tutor(language, model), corpus_rows(corpus), readings)
