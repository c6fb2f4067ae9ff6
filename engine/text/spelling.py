"""Letter-to-sound for words that the lexicon lacks.

A joint-sequence model: each letter and the phones that it spells form one graphone, and an
interpolated Kneser-Ney n-gram over graphones ranks the readings. The stored model is only the
lexicon as a stream of graphones; its counts are rebuilt on loading, which is quick and small.
"""

from collections import defaultdict
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.text.phones import Pronunciation

SPELLING_FILE = "spelling.npz"
BOUNDARY = 0
ORDER = 7
BITS = 9  # of one graphone in an n-gram's key
_LAST = (1 << BITS) - 1
_DISCOUNTS = np.array([0, 0.8, 1.25, 1.5])  # for a count of 1, 2, and 3 or more
_BEAM = 12


class SpellingModel:
    def __init__(self, graphones: list[str], stream: NDArray[np.uint16]) -> None:
        """`graphones` are "letter PHONE ..."; `stream` holds words backwards, between boundaries."""
        self._phones = [tuple(graphone.split()[1:]) for graphone in graphones]
        self._primaries = [sum(p.endswith("1") for p in phones) for phones in self._phones]
        self._spellings = defaultdict(list)
        for number, graphone in enumerate(graphones):
            self._spellings[graphone[:1]].append(number)
        self._tables = _count_ngrams(stream)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(stored["graphones"].tolist(), stored["stream"])

    def guess(self, word: str) -> Pronunciation:
        """The likeliest reading with one main stress. Letters never seen are silent."""
        beam: list[tuple[float, int, int, Pronunciation]] = [(0.0, BOUNDARY, 0, ())]
        # Backwards, because a word's ending decides its stress and many of its vowels.
        for letter in [*(c for c in reversed(word) if c in self._spellings), ""]:
            grown = []
            for score, history, primaries, phones in beam:
                log_probabilities = self._predict(history)
                for graphone in self._spellings[letter]:
                    stresses = primaries + self._primaries[graphone]
                    odd_stress = stresses > 1 or (not letter and stresses == 0)
                    grown.append(
                        (
                            score + log_probabilities[graphone] - 3 * odd_stress,
                            history << BITS | graphone,
                            min(stresses, 1),
                            self._phones[graphone] + phones,
                        )
                    )
            beam = sorted(grown, reverse=True)[:_BEAM]
        return beam[0][3]

    def _predict(self, history: int) -> list[float]:
        probabilities = np.full(len(self._phones), 1 / len(self._phones))
        for length, (keys, counts) in enumerate(self._tables):
            context = (history & ((1 << BITS * length) - 1)) << BITS
            first, last = keys.searchsorted([context, context + _LAST])
            if first == last:
                break
            seen = counts[first:last]
            discounts, total = _DISCOUNTS[np.minimum(seen, 3)], seen.sum()
            probabilities *= discounts.sum() / total
            probabilities[keys[first:last] & _LAST] += (seen - discounts) / total
        log_probabilities: list[float] = np.log(probabilities).tolist()
        return log_probabilities


def _count_ngrams(stream: NDArray[np.uint16]) -> list[tuple[NDArray[np.int64], NDArray[np.int64]]]:
    """Sorted keys and Kneser-Ney counts for each order, lowest first."""
    keys = stream.astype(np.int64)
    earlier = keys.copy()
    for distance in range(1, ORDER):
        earlier = np.roll(earlier, 1)
        earlier[np.roll(stream, 1) == BOUNDARY] = BOUNDARY  # a history stops at its word's edge
        keys |= earlier << BITS * distance
    tables = [np.unique(keys, return_counts=True)]
    for order in range(ORDER - 1, 0, -1):
        tables.append(np.unique(tables[-1][0] & ((1 << BITS * order) - 1), return_counts=True))
    return tables[::-1]
