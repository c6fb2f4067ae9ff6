"""Where the tongue, lips, jaw and soft palate are for a sound.

Points are in a side view of the head, 100 wide and 100 high, that faces left.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.coaching.sounds import Articulation

Points = NDArray[np.float64]

# The tongue's surface: tip, blade, front, middle, back and root.
_CLOSE_FRONT = [(31, 53), (37, 43), (47, 37), (59, 39), (68, 53), (70, 72)]
_OPEN_FRONT = [(32, 62), (38, 57), (49, 54), (61, 55), (72, 62), (75, 76)]
_CLOSE_BACK = [(37, 56), (43, 51), (54, 42), (66, 38), (75, 48), (73, 72)]
_OPEN_BACK = [(36, 65), (43, 62), (54, 59), (67, 55), (78, 61), (80, 76)]
_AT_REST = [(32, 55), (38, 50), (49, 47), (62, 48), (72, 57), (74, 74)]
_CONSONANTS = {
    "teeth": [(21, 49.5), (31, 48), (45, 47), (61, 48), (71, 57), (73, 74)],
    "ridge": [(32, 41), (38, 43), (48, 47), (61, 48), (71, 57), (73, 74)],
    "behind_ridge": [(34, 45), (39, 37.5), (49, 37), (61, 43), (71, 56), (73, 74)],
    "curled": [(39, 41.5), (44, 41), (52, 48), (64, 47), (76, 57), (79, 74)],
    "palate": [(31, 54), (37, 43), (47, 33.5), (59, 33.5), (69, 51), (72, 72)],
    "uvula": [(35, 58), (42, 54), (55, 48), (70, 40), (79, 45), (76, 72)],
    "velum": [(35, 56), (42, 51), (54, 42), (67, 34.5), (76, 46), (74, 72)],
}
_NARROWEST = {"ridge": [0], "behind_ridge": [1], "palate": [2, 3], "velum": [3], "uvula": [3, 4]}
_CHANNEL = 3.2  # that a fricative leaves for the air
_JAW_FOR_CONSONANTS = {"teeth": 3.5, "curled": 3, "velum": 3, "uvula": 5, "throat": 6}


@dataclass(frozen=True)
class MouthShape:
    tongue: Points
    jaw: float  # how far it has dropped
    pout: float  # how far the lips reach forward
    lower_lip: tuple[float, float]  # its top
    nasal: bool
    front: tuple[float, float]  # the width and height of the opening, seen from the front, out of 1


def shape_of(sound: Articulation) -> MouthShape:
    if sound.place is None:
        close = (1 - sound.back) * np.array(_CLOSE_FRONT) + sound.back * np.array(_CLOSE_BACK)
        opened = (1 - sound.back) * np.array(_OPEN_FRONT) + sound.back * np.array(_OPEN_BACK)
        tongue, jaw = sound.height * close + (1 - sound.height) * opened, 11 - 9 * sound.height
    else:
        tongue = np.array(_CONSONANTS.get(sound.place, _AT_REST), float)
        jaw = _JAW_FOR_CONSONANTS.get(sound.place, 1)
        if sound.manner == "fricative":
            tongue[_NARROWEST.get(sound.place, []), 1] += _CHANNEL
        if sound.manner == "nasal" and sound.place == "velum":  # the soft palate comes down to meet it
            tongue[3:5] += [(-1, 1.5), (-3, 2)]
        if sound.manner in ("lateral", "tap", "trill"):
            tongue[1:3, 1] += 4 * (sound.place == "ridge")
            jaw = 4
        if sound.place == "throat":
            tongue[:4, 1] += 5
    rounded = sound.lips == "round"
    pout = {"round": 4.0, "spread": -1.5}.get(sound.lips, 0)
    lower_lip = (20 - pout, 49.5 + jaw * (0.55 if rounded else 1))
    width = {"round": 0.3 + jaw / 50 + 0.2 * bool(sound.place), "spread": 1.0}.get(sound.lips, 0.75)
    front = (width, 0.16 + jaw / 14)
    if sound.place == "lips":
        lower_lip, front = (20, 45), (0.75, 0)
    elif sound.place == "lip_and_teeth":
        lower_lip, front = (26, 48.5), (0.75, 0.16)
    return MouthShape(tongue, jaw, pout, lower_lip, sound.manner == "nasal", front)
