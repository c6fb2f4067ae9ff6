"""Times the Python API."""

import numpy as np

from engine.audio.units import RATE, to_samples
from engine.course.activity import Line
from engine.tutor import Tutor
from engine.voice.speaker import Speaker
from tests.benchmarks.timing import passage, row, timed
from tests.support import THINK, clip


def scoring(tutor):
    row("Score a sentence of 3 s", timed(lambda: tutor.score(clip("think"), THINK)))
    for minutes in (1, 10):
        samples, text = passage(minutes)
        row(f"Score a passage of {minutes} min", timed(lambda: tutor.score(samples, text), 1))
    samples, text = passage(1)
    take, blocks = tutor.start(text), np.split(samples, range(0, len(samples), to_samples(0.075)))
    row(
        "Follow a live reader, for each second",
        timed(lambda: [*map(take.feed, blocks)], 1) * RATE / len(samples),
    )


def grammars(tutor):
    rng = np.random.default_rng(0)
    words = [word for word, _ in tutor.language.lexicon if word.isalpha() and len(word) < 8]

    def sentences(count, length):
        vocabulary = rng.integers(len(words), size=1000)
        return [" ".join(words[i] for i in rng.choice(vocabulary, length)) for _ in range(count)]

    def compile_many():
        return tutor.jsgf(f"public <s> = {' | '.join(sentences(400, 7))} | {THINK};")

    row("Compile four choices", timed(lambda: tutor.choices(sentences(4, 5))))
    row("Compile 400 sentences", timed(compile_many, 5))
    for name, grammar in (
        ("four choices", tutor.choices([*sentences(3, 5), THINK])),
        ("400 sentences", compile_many()),
    ):
        row(f"Recognise and grade, {name}", timed(lambda: tutor.recognize(clip("think"), grammar)))


def voices():
    for accent in ("en-US", "en-GB"):
        speaker, lines = Speaker(accent), (Line(f"We counted {n} birds on the lake.") for n in range(2, 99))
        speaker.say(next(lines), 0)
        row(f"Synthesise and check a sentence, {accent}", timed(lambda: speaker.say(next(lines), 0), 5))


if __name__ == "__main__":
    loaded = Tutor()
    scoring(loaded)
    grammars(loaded)
    voices()
