"""Corrects the edges of phones before they are shown."""

import numpy as np

from engine.audio.units import Floats, Ints, to_frames
from engine.decode.graph import STATES
from engine.decode.transcript import FrameSpan

_FAINT = 0.01  # of the phone's greatest power
_MOST_FRAMES = 5
_LONGEST_PHONE = to_frames(0.2)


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


def absorb_insertions(spans: Ints, inserted: list[FrameSpan]) -> tuple[Ints, list[FrameSpan]]:
    """The widened phones, and the insertions that are left.

    A brief insertion that touches a phone with no time of its own is the sound said in its place.
    """
    widened, left = spans.copy(), []
    squeezed = spans[:, 1] - spans[:, 0] == STATES
    for start, end in inserted:
        touching = np.flatnonzero(squeezed & ((spans[:, 0] == end) | (spans[:, 1] == start)))
        if end - start <= _LONGEST_PHONE and len(touching):
            row = touching[-1]
            widened[row] = min(widened[row, 0], start), max(widened[row, 1], end)
        else:
            left.append((start, end))
    return widened, left
