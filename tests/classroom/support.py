"""A small class's work, as phones would save it."""

import os

import av
import soxr

from engine.audio.files import read_audio
from engine.audio.units import RATE
from engine.course.sample import SAMPLE_AUDIO
from tests.history.support import START
from tests.support import STORY, THINK, clip, model_voice, spoken

LESSON = f'''title = "<b>Week 3</b>"
focus = ["TH"]

[[exercise]]
text = "{THINK}"

[[exercise]]
text = "{STORY["keys"]}"

[[exercise]]
text = "{STORY["fridge"]}"

[[exercise]]
prompt = "What do bees make?"
choices = ["They make milk.", "They make honey."]
answer = "They make honey."
'''
NAMES = "Name\n1. Ana López\n2. Wei Zhang\n3. =Sam <i>Cole</i>\n4. Sam Okoro\n5. Mia Novak\n"


def write_phone_audio(path, samples):
    path.parent.mkdir(parents=True, exist_ok=True)
    codec, rate = ("aac", 44_100) if path.suffix == ".m4a" else ("libopus", 48_000)
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(
            soxr.resample(samples, RATE, rate)[None], format="flt", layout="mono"
        )
        frame.sample_rate, frame.pts = rate, 0
        file.mux(stream.encode(frame) + stream.encode(None))


def write_work(folder):
    lisped = read_audio(SAMPLE_AUDIO)
    recordings = {
        "ana_lopez 1.m4a": clip("think"),
        "Ana/Recording 7.webm": lisped,
        "Ana/Recording 8.webm": model_voice("They make honey."),
        "ZhangWei-all.m4a": spoken("think", 1.0, "keys", 0.8, "fridge"),
        "sam cole 1.m4a": lisped,
        "sam cole 4.m4a": model_voice("They make milk."),
        "Sam.m4a": clip("keys"),
        "wei 2.m4a": clip("order"),
    }
    for number, (name, samples) in enumerate(recordings.items()):
        write_phone_audio(folder / name, samples)
        os.utime(folder / name, (START + 60 * number,) * 2)
    (folder / "Mia.m4a").write_text("broken")
    return folder
