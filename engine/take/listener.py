"""The grader's first half: a whole segment is heard and aligned with its text."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.acoustic.model import AcousticModel, Posteriors
from engine.audio.logmel import log_mel, speech_level
from engine.audio.units import Floats
from engine.decode.reading import reading_graph
from engine.decode.transcript import Transcript, transcribe
from engine.decode.viterbi import best_path
from engine.text.phones import PhoneSet
from engine.text.script import Token


@dataclass(frozen=True)
class Sound:
    loudness: Floats  # each frame's power
    features: Floats
    posteriors: Posteriors


def hear(model: AcousticModel, mel_power: Floats) -> Sound:
    loudness = mel_power.sum(axis=1)
    features = log_mel(mel_power, speech_level(loudness))
    return Sound(loudness, features, model.listen(features))


def align_reading(sound: Sound, tokens: Sequence[Token], phones: PhoneSet) -> Transcript:
    graph = reading_graph(tokens, phones)
    path = best_path(graph, sound.posteriors.emissions)
    return transcribe(graph, path, phones) if path else Transcript([], [], [])
