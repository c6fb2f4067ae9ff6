"""Times the command line, from start to exit."""

import subprocess
import sys

import numpy as np
import soundfile

from engine.audio.files import encode_audio
from engine.audio.units import RATE
from engine.course.files import read_lessons
from engine.course.lessons import in_language
from engine.course.sample import SAMPLE_AUDIO, SAMPLE_TEXT
from engine.history.archive import hand_in
from engine.history.profiles import save_profile
from engine.history.records import Profile, SavedTake
from engine.history.takes import History
from engine.paths import LESSONS, ROOT, home
from engine.tutor import Tutor
from tests.benchmarks.timing import passage, row, timed
from tests.classroom.support import write_phone_audio
from tests.support import model_voice, spoken

SENTENCES = [
    exercise.text
    for file in in_language(read_lessons(LESSONS)[0], "en")
    for exercise in file.lesson.exercises
    if 30 < len(exercise.text) < 70 and not file.lesson.accent
]


def command(name, *arguments, repeats=1):
    call = [sys.executable, ROOT / "main.py", *arguments]
    row(name, timed(lambda: subprocess.run(call, check=True, capture_output=True, cwd=home()), repeats))


def scoring():
    command("`score`, a sentence", "score", SAMPLE_AUDIO, "--text", SAMPLE_TEXT, "--json", repeats=3)
    samples, text = passage(10)
    soundfile.write(home() / "long.wav", samples, RATE)
    command("`score`, 10 min", "score", "long.wav", "--text", text, "--json")
    command("`pronounce`", "pronounce", SAMPLE_TEXT, repeats=3)


def lessons():
    for count in (20, 5000):
        rows = (f"{SENTENCES[n % len(SENTENCES)][:-1].replace(';', '')} {n};{n}" for n in range(count))
        (home() / f"{count}.csv").write_text("\n".join(["text;translation", *rows]), encoding="utf-8")
        command(
            f"`lesson import`, {count:,} rows", "lesson", "import", f"{count}.csv", "--out", f"{count}.toml"
        )
        command(f"`lesson check`, {count:,} exercises", "lesson", "check", f"{count}.toml")


def classes():
    """Each take lasts about 4 s, as a learner's does, and no two are the same."""
    texts, tutor, rng = (
        SENTENCES[:: len(SENTENCES) // 20][:20],
        Tutor(model="compact"),
        np.random.default_rng(0),
    )
    (home() / "Week.txt").write_text("\n".join(texts), encoding="utf-8")
    readings = [spoken(0.5, model_voice(text), 0.8) for text in texts]
    results = [tutor.score(samples, text) for samples, text in zip(readings, texts, strict=True)]
    for number in range(30):
        name, takes = f"Learner{chr(97 + number // 26)}{chr(97 + number % 26)}", []
        for place, (text, samples, result) in enumerate(zip(texts, readings, results, strict=True)):
            noisy = samples + rng.normal(0, 2e-3, len(samples)).astype(np.float32)
            write_phone_audio(home() / "phones" / f"{name} {place}.m4a", noisy)
            take = SavedTake(
                result=result, text=text, accent="en-US", strictness=8, lesson="Week", exercise=result.text
            )
            takes.append((take, encode_audio(noisy)))
        (history := History(save_profile(Profile(name, "en-US")))).add(takes)
        hand_in(history, "Week", home() / "hand-ins")
    for folder, kind in (("hand-ins", "hand-ins"), ("phones", "M4A files")):
        reports = ("--csv", "marks.csv", "--html", "report.html")
        command(
            f"`class`, 30 learners × 20 sentences, {kind}, two cores",
            "class",
            folder,
            "--lesson",
            "Week.txt",
            *reports,
        )


if __name__ == "__main__":
    scoring()
    lessons()
    classes()
