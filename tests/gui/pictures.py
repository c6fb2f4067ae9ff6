"""Compares the window with a baseline."""

from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

BASELINES = Path(__file__).parent / "baselines"
TILE = 20  # pixels
TOLERANCE = 6  # of 255, in any tile's mean colour: softer lettering passes, a recoloured phone does not


def _pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    table = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
    return table[: image.height() // TILE * TILE, : image.width() // TILE * TILE, :3].astype(float)


def difference(name, window):
    expected, actual = _pixels(QImage(str(BASELINES / f"{name}.png"))), _pixels(window.grab().toImage())
    assert actual.shape == expected.shape
    tiles = (actual - expected).reshape(len(actual) // TILE, TILE, -1, TILE, 3)
    return np.abs(tiles.mean(axis=(1, 3))).max()
