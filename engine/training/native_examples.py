"""The scorer's examples in a language that has only natives, and few of them."""

import numpy as np

from engine.training.corpus import Recording
from engine.training.examples import ExampleMaker
from engine.training.frames import Phrase

_ROUNDS = 20  # of each withheld sentence, each time on another microphone and with other errors


class NativeExamples(ExampleMaker):
    def _plan(self, recording: Recording, rng: np.random.Generator) -> list[tuple[Phrase, bool]]:
        rounds = (
            min(_ROUNDS, 5 * len(recording.tokens))
            if recording.withheld
            else int(recording.share + rng.random())
        )
        plan = [
            (phrase, rng.random() < 0.6)
            for _ in range(rounds)
            for phrase in self._hearing.phrases(recording, rng)
        ]
        alone = range(rounds // 5 if len(recording.tokens) > 1 else 0)
        return plan + [(self._hearing.single_word(recording, rng), rng.random() < 0.6) for _ in alone]
