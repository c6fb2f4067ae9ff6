"""Augmented passes over the corpus with Whisper's layers, kept on disk: they cost more than the heads do."""

import pickle
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from engine.training.frames import FrameBatches, Frames


def write_copy(batches: FrameBatches, folder: Path) -> int:
    """The number of batches."""
    folder.mkdir(exist_ok=True)
    count = 0
    for count, (_, batch) in enumerate(batches, start=1):
        (folder / f"{count}.pickle").write_bytes(pickle.dumps(batch, pickle.HIGHEST_PROTOCOL))
    return count


def read_copy(folder: Path, count: int, rng: np.random.Generator) -> Iterator[tuple[float, Frames]]:
    for done, number in enumerate(rng.permutation(count)):
        yield done / count, pickle.loads((folder / f"{number + 1}.pickle").read_bytes())
