"""Search graphs: nodes joined by phone HMMs and by silent jumps."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from engine.audio.units import Floats, Ints
from engine.text.phones import PAUSE

STATES = 3  # of a phone, left to right; the pause has one state, held three times
START = 0

Label = TypeVar("Label")


def state_count(classes: int) -> int:
    return 1 + STATES * (classes - 1)


def states_of(phones: Ints) -> Ints:
    """The emission columns of each phone, shaped (phones, STATES)."""
    columns = STATES * phones[:, None] + np.arange(1 - STATES, 1)
    return np.where(phones[:, None] == PAUSE, 0, columns).astype(np.int32)


def phone_of(states: Ints) -> Ints:
    return (states + STATES - 1) // STATES


@dataclass(frozen=True)
class Graph(Generic[Label]):
    """Arcs below `len(phones)` are phones; the rest are jumps, which take no time."""

    node_count: int
    final: int
    sources: Ints
    targets: Ints
    costs: Floats
    phones: Ints
    labels: list[Label | None]


class GraphBuilder(Generic[Label]):
    def __init__(self) -> None:
        self._node_count = 1
        self._phones: list[int] = []
        self._arcs: list[tuple[int, int, float, Label | None]] = []
        self._jumps: list[tuple[int, int, float, Label | None]] = []

    def node(self) -> int:
        self._node_count += 1
        return self._node_count - 1

    def phone(
        self, source: int, target: int, phone: int, cost: float = 0, label: Label | None = None
    ) -> None:
        self._phones.append(phone)
        self._arcs.append((source, target, cost, label))

    def jump(self, source: int, target: int, cost: float = 0, label: Label | None = None) -> None:
        """Within one frame, jumps chain only in the order in which they were added."""
        self._jumps.append((source, target, cost, label))

    def loop_back(self, loops: list[tuple[int, int]]) -> None:
        """Jumps against the order of the others, which are taken again so as to chain after them."""
        if loops:
            self._jumps += [*((source, target, 0, None) for source, target in loops), *self._jumps]

    def build(self, final: int) -> Graph[Label]:
        sources, targets, costs, labels = zip(*self._arcs, *self._jumps, strict=True)
        return Graph(
            self._node_count,
            final,
            np.array(sources, np.int32),
            np.array(targets, np.int32),
            np.array(costs, np.float32),
            np.array(self._phones, np.int32),
            list(labels),
        )


def phone_loop(classes: int, cost: float) -> Graph[None]:
    """Any phones in any order."""
    builder = GraphBuilder[None]()
    for phone in range(classes):
        builder.phone(START, START, phone, cost)
    return builder.build(START)
