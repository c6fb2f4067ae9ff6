"""The second stage: aligns and scores one whole segment."""

from dataclasses import dataclass

import numpy as np

from engine.acoustic.sound import Sound, hear
from engine.assessment import WordResult
from engine.audio.quality import Quality, measure_quality
from engine.audio.units import HOP, Samples
from engine.decode.transcript import align_reading
from engine.scoring.grade import ScoredPhones
from engine.scoring.match import Match, measure_match
from engine.take.findings import Findings, omitted
from engine.take.follower import REACH
from engine.take.model import Model
from engine.text.script import Token


@dataclass(frozen=True)
class Segment:
    words: list[WordResult]
    read: dict[int, ScoredPhones]  # by sentence
    match: Match
    quality: Quality


def grade_segment(
    model: Model, samples: Samples, tokens: tuple[Token, ...], first_frame: int, sound: Sound | None = None
) -> Segment:
    """`sound` saves hearing the samples again."""
    if len(samples) < HOP:
        return Segment(omitted(tokens), {}, Match(), Quality())
    sound = sound or hear(model.acoustic, samples)
    transcript = align_reading(sound.posteriors.emissions, tokens[:REACH], model.phones)
    findings = Findings(model, sound, tokens, first_frame)
    spoken, read, scored = [], {}, None
    if transcript.words:
        features = model.describer.describe(transcript, sound)
        learned = model.scorer.score(features)
        spoken = findings.spoken(transcript, features, learned)
        scored = ScoredPhones.of(features, learned.outputs, first_frame)
        sentences = [tokens[word.token].sentence for word in transcript.words for _ in word.phones]
        read = {
            number: scored[slice(*np.searchsorted(sentences, [number, number + 1]))]
            for number in set(sentences)
        }
    match = measure_match(transcript, min(len(tokens), REACH), scored, sound.posteriors, model.phones)
    return Segment(
        findings.in_order(transcript, spoken), read, match, measure_quality(samples, sound.loudness)
    )
