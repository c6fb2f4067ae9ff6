"""Records through real PortAudio, from a private PulseAudio server."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import soundfile

from engine.audio.devices import Devices
from engine.audio.files import read_audio
from engine.audio.units import RATE
from engine.course.sample import SAMPLE_AUDIO, SAMPLE_TEXT
from gui.models.practice import Phase
from tests.corpora import corpus_rows, needs_corpora

pytestmark = pytest.mark.skipif(not shutil.which("pulseaudio"), reason="PulseAudio is not installed")


@pytest.fixture(scope="module")
def sound_server():
    with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        folder = Path(name)
        (folder / ".asoundrc").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
        for variable in ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"):
            patch.setenv(variable, name)
        patch.setenv("PULSE_SERVER", f"unix:{folder / 'socket'}")
        modules = [
            "module-null-sink sink_name=room norewinds=1",
            f"module-native-protocol-unix auth-anonymous=1 socket={folder / 'socket'}",
        ]
        call = [
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            *(f"--load={m}" for m in modules),
        ]
        with subprocess.Popen(call, stderr=subprocess.DEVNULL) as server:
            try:
                deadline = time.monotonic() + 20
                while subprocess.run(
                    ["pactl", "set-default-source", "room.monitor"], capture_output=True
                ).returncode:
                    assert time.monotonic() < deadline, "PulseAudio did not start"
                    time.sleep(0.1)
                yield
            finally:
                server.terminate()


@pytest.fixture
def read_aloud(sound_server, open_app, tmp_path):
    learner = open_app(devices=Devices())

    def read(audio, text):
        soundfile.write(tmp_path / "voice.wav", read_audio(audio), RATE)
        learner.type(text)
        learner.record()
        with subprocess.Popen(["paplay", tmp_path / "voice.wav"]):
            learner.wait(lambda: learner.page.controls.meter.value() > 20)
            learner.wait(lambda: learner.practice.phase is Phase.IDLE)  # nobody presses Stop
        return learner

    return read


def test_the_sample_is_recorded_graded_and_played_back(read_aloud):
    learner = read_aloud(SAMPLE_AUDIO, SAMPLE_TEXT)
    page = learner.page
    assert learner.headline == "In “third”, /θ/ sounded like /s/."
    assert page.text.badge.grade >= 4
    assert [word.text for word in page.signal.waveform.tiers.words] == SAMPLE_TEXT[:-1].split()
    assert [
        phone.text for phone in page.signal.waveform.tiers.phones_of(page.signal.waveform.tiers.words[:2])
    ] == ["aɪ", "θ", "ɪ", "ŋ", "k"]

    page.controls.play_back.click()
    learner.wait(lambda: learner.page.controls.meter.value() < 10)
    learner.wait(lambda: learner.page.controls.meter.value() > 20)  # the microphone hears the loudspeaker


@needs_corpora
@pytest.mark.parametrize(
    ("corpus", "number"), [("speechocean762", 0), ("speechocean762", 700), ("commonvoice-en", 0)]
)
def test_a_real_reader_gets_the_grade_of_their_file(read_aloud, tutor, corpus, number):
    row = corpus_rows(corpus)[number]
    learner, from_file = (read_aloud(row["audio"], row["text"]), tutor.score(row["audio"], row["text"]))
    result = learner.practice.assessment
    assert learner.page.text.badge.grade == result.grade
    assert result.grade_expected == pytest.approx(from_file.grade_expected, abs=0.6)
    assert [w.text for w in result.words if not w.miscue] == [w.text for w in from_file.words if not w.miscue]
