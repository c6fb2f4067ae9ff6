"""The one streaming Viterbi search, by token passing."""

from dataclasses import dataclass
from typing import Generic

import numba
import numpy as np
from numpy.typing import NDArray

from engine.audio.units import Floats, Ints
from engine.decode.graph import START, STATES, Graph, Label, states_of

Scores = NDArray[np.float64]

# A trace row records one finished arc: the row before it, the arc, and its state edges in frames.
_PREVIOUS, _ARC, _EDGES = 0, 1, 2
_ROW = _EDGES + STATES + 1
_NONE = -1


@dataclass(frozen=True)
class Path:
    score: float
    arcs: Ints
    edges: Ints  # (arcs, STATES + 1): where each state begins, then where the arc ends


class Search(Generic[Label]):
    """Feed it emissions in pieces of any size; ask for the best path at any time."""

    def __init__(self, graph: Graph[Label], beam: float = np.inf) -> None:
        self.graph = graph
        self.frames = 0
        self._beam = float(beam)
        self._columns = states_of(graph.phones)
        self._state_scores = np.full(self._columns.shape, -np.inf)
        self._tokens = np.full((*self._columns.shape, _ROW), _NONE, np.int32)
        self._node_scores = np.full(graph.node_count, -np.inf)
        self._node_scores[START] = 0
        self._node_rows = np.full(graph.node_count, _NONE, np.int32)
        self._trace = np.empty((0, _ROW), np.int32)
        self._rows = 0
        self.advance(np.empty((0, 1), np.float32))

    def advance(self, emissions: Floats) -> None:
        """Consumes (frames, states) log likelihoods."""
        graph = self.graph
        if len(emissions) and emissions.shape[1] <= self._columns.max(initial=0):
            raise ValueError("the graph has states that the emissions lack")
        self._trace, self._rows = _advance(
            np.ascontiguousarray(emissions, np.float32), self.frames, self._beam,
            graph.sources, graph.targets, graph.costs, self._columns,
            self._state_scores, self._tokens, self._node_scores, self._node_rows, self._trace, self._rows,
        )  # fmt: skip
        self.frames += len(emissions)

    def score_at(self, node: int) -> float:
        return float(self._node_scores[node])

    def path_to(self, node: int) -> Path | None:
        """The best path that ends at `node` now, if there is one."""
        if self.score_at(node) == -np.inf:
            return None
        rows = _walk_back(self._trace, int(self._node_rows[node]))
        return Path(self.score_at(node), rows[:, _ARC], rows[:, _EDGES:])

    def best_so_far(self) -> Path:
        """The best path after at least one frame, wherever it is. Its last arc is still under way."""
        arc, state = divmod(int(self._state_scores.argmax()), STATES)
        current = self._tokens[arc, state].copy()
        current[_ARC], current[_EDGES + state + 1 :] = arc, self.frames
        rows = np.vstack([_walk_back(self._trace, int(current[_PREVIOUS])), current])
        return Path(float(self._state_scores[arc, state]), rows[:, _ARC], rows[:, _EDGES:])


def timed_arcs(graph: Graph[Label], path: Path) -> list[tuple[int, Label | None, int, int]]:
    """Phone, label, first frame and end frame of each arc that took time."""
    spoken = path.arcs < len(graph.phones)
    arcs, edges = path.arcs[spoken], path.edges[spoken]
    labels = [graph.labels[arc] for arc in arcs.tolist()]
    return list(
        zip(graph.phones[arcs].tolist(), labels, edges[:, 0].tolist(), edges[:, -1].tolist(), strict=True)
    )


def best_path(graph: Graph[Label], emissions: Floats, beam: float = np.inf) -> Path | None:
    """The best path from start to final node through all the frames; None if they are too few."""
    search = Search(graph, beam)
    search.advance(emissions)
    return search.path_to(graph.final)


def frame_states(graph: Graph[Label], path: Path) -> Ints:
    """The HMM state of every frame."""
    spoken = path.arcs < len(graph.phones)
    states = states_of(graph.phones[path.arcs[spoken]])
    return np.repeat(states.ravel(), np.diff(path.edges[spoken]).ravel())


@numba.njit(cache=True, nogil=True)
def _advance(
    emissions: Floats, first_frame: int, beam: float,
    sources: Ints, targets: Ints, costs: Floats, columns: Ints,
    state_scores: Scores, tokens: Ints, node_scores: Scores, node_rows: Ints, trace: Ints, rows: int,
) -> tuple[Ints, int]:  # fmt: skip
    phone_arcs, last = len(columns), STATES - 1
    winners = np.empty(len(node_scores), np.int32)
    floor = state_scores.max() - beam
    for t in range(len(emissions) + 1):
        frame = first_frame + t
        if rows + len(sources) > len(trace):
            grown = np.empty((2 * len(trace) + 32 * len(sources), _ROW), np.int32)
            for row in range(rows):
                for field in range(_ROW):
                    grown[row, field] = trace[row, field]
            trace = grown

        if t > 0 or first_frame == 0:  # a later call finds its first jumps already taken
            for arc in range(phone_arcs, len(sources)):
                score = node_scores[sources[arc]] - costs[arc]
                if score > node_scores[targets[arc]] and score > floor:
                    trace[rows] = frame
                    trace[rows, _PREVIOUS], trace[rows, _ARC] = node_rows[sources[arc]], arc
                    node_scores[targets[arc]], node_rows[targets[arc]] = score, rows
                    rows += 1
        if t == len(emissions):
            break

        best = -np.inf
        for arc in range(phone_arcs):
            for state in range(last, -1, -1):
                entering = state_scores[arc, state - 1] if state else node_scores[sources[arc]] - costs[arc]
                score = max(entering, state_scores[arc, state])
                if score <= floor:
                    state_scores[arc, state] = -np.inf
                    continue
                if entering > state_scores[arc, state]:
                    tokens[arc, state, _PREVIOUS] = (
                        tokens[arc, state - 1, _PREVIOUS] if state else node_rows[sources[arc]]
                    )
                    for field in range(_EDGES, _EDGES + state):
                        tokens[arc, state, field] = tokens[arc, state - 1, field]
                    tokens[arc, state, _EDGES + state] = frame
                state_scores[arc, state] = score + emissions[t, columns[arc, state]]
                best = max(best, state_scores[arc, state])
        floor = best - beam

        node_scores[:] = -np.inf
        for arc in range(phone_arcs):
            if state_scores[arc, last] > node_scores[targets[arc]]:
                node_scores[targets[arc]], winners[targets[arc]] = state_scores[arc, last], arc
        for node in range(len(node_scores)):
            if node_scores[node] > -np.inf:
                for field in range(_ROW):
                    trace[rows, field] = tokens[winners[node], last, field]
                trace[rows, _ARC], trace[rows, _ROW - 1] = winners[node], frame + 1
                node_rows[node] = rows
                rows += 1
    return trace, rows


@numba.njit(cache=True, nogil=True)
def _walk_back(trace: Ints, last_row: int) -> Ints:
    length, row = 0, last_row
    while row != _NONE:
        length, row = length + 1, trace[row, _PREVIOUS]
    rows, row = np.empty((length, _ROW), np.int32), last_row
    for position in range(length - 1, -1, -1):
        for field in range(_ROW):
            rows[position, field] = trace[row, field]
        row = trace[row, _PREVIOUS]
    return rows
