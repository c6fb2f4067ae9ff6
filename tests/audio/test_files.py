import numpy as np
import pytest
import soundfile
import soxr

from engine.audio.files import MAX_MINUTES, read_audio
from engine.audio.units import RATE
from engine.errors import ElocuteError
from tests.support import THINK, clip


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [
        ("a.wav", 8000, 1),
        ("a.wav", 96_000, 6),
        ("a b é.flac", 44_100, 2),
        ("a.mp3", 48_000, 2),
        ("a.ogg", 22_050, 1),
    ],
)
def test_any_format_rate_and_channel_count(tutor, tmp_path, name, rate, channels):
    one_live = np.outer(soxr.resample(clip("think"), RATE, rate), np.eye(channels)[-1])
    soundfile.write(tmp_path / name, one_live, rate)
    result, original = tutor.score(tmp_path / name, THINK), tutor.score(clip("think"), THINK)
    assert result.grade_expected == pytest.approx(original.grade_expected, abs=0.7)
    assert result.words[3].start == pytest.approx(original.words[3].start, abs=0.04)


def test_the_content_decides_the_format(tmp_path):
    soundfile.write(tmp_path / "really-flac.mp3", clip("think"), RATE, format="FLAC")
    assert read_audio(tmp_path / "really-flac.mp3") == pytest.approx(clip("think"), abs=1e-4)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "directory|denied"),
        (lambda path: path.write_bytes(b""), "is not WAV"),
        (lambda path: path.write_text("words"), "is not WAV"),
        (lambda path: soundfile.write(path, [0.1, np.nan], RATE, "FLOAT"), "not numbers"),
        (lambda path: soundfile.write(path, np.zeros(100), 100), "too low"),
        (
            lambda path: soundfile.write(path, np.zeros(4000 * 61 * MAX_MINUTES, np.int16), 4000),
            "limit of 30",
        ),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, write, cause):
    write(tmp_path / "take.wav")
    with pytest.raises(ElocuteError, match=f"take.wav: .*({cause})"):
        read_audio(tmp_path / "take.wav")
