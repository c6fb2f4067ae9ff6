"""Corrects the edges of phones before they are shown."""

import numpy as np

from engine.audio.units import Floats, Ints
from engine.decode.graph import STATES

_FAINT = 0.01  # of the phone's greatest power
_MOST_FRAMES = 5


def trim_edges(spans: Ints, loudness: Floats) -> Ints:
    """The models hear speech some 40 ms before it begins, as their features see that far ahead."""
    trimmed = spans.copy()
    after_gap = np.append(True, spans[1:, 0] > spans[:-1, 1])
    for side, direction, rows in ((0, 1, after_gap), (1, -1, np.roll(after_gap, -1))):
        for row in np.flatnonzero(rows):
            inward = loudness[trimmed[row, 0] : trimmed[row, 1]][::direction]
            faint = int(np.argmax(inward >= _FAINT * inward.max()))
            trimmed[row, side] += direction * min(faint, _MOST_FRAMES, len(inward) - STATES)
    return trimmed
