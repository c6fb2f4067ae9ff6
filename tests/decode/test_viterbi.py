from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.decode.graph import START, STATES, GraphBuilder, state_count, states_of
from engine.decode.viterbi import Search, best_path, frame_states

CLASSES = 4
seeds = st.integers(0, 2**31)


def random_case(seed, frames):
    rng = np.random.default_rng(seed)
    builder = GraphBuilder()
    nodes = [START, builder.node(), builder.node()]
    for _ in range(5):
        builder.phone(*rng.choice(nodes, 2), rng.integers(CLASSES), rng.uniform(0, 2))
    for source, target in pairwise(nodes):
        if rng.random() < 0.5:
            builder.jump(source, target, rng.uniform(0, 2))
    return builder.build(nodes[-1]), rng.normal(size=(frames, state_count(CLASSES))).astype(np.float32)


def every_score(graph, emissions, node=START, frame=0):
    """Of every path to the final node, found by trying them all."""
    if node == graph.final and frame == len(emissions):
        yield 0.0
    for arc in np.flatnonzero(graph.sources == node):
        held = [(0.0, frame)]
        for state in states_of(graph.phones)[arc] if arc < len(graph.phones) else []:
            held = [
                (score + emissions[start:end, state].sum(), end)
                for score, start in held
                for end in range(start + 1, len(emissions) + 1)
            ]
        for score, end in held:
            for rest in every_score(graph, emissions, graph.targets[arc], end):
                yield score + rest - graph.costs[arc]


@given(seeds, st.integers(1, 9))
def test_it_finds_what_brute_force_finds(seed, frames):
    graph, emissions = random_case(seed, frames)
    best, path = max(every_score(graph, emissions), default=None), best_path(graph, emissions)
    assert (path is None) == (best is None)
    if path:
        retraced = (
            emissions[np.arange(frames), frame_states(graph, path)].sum() - graph.costs[path.arcs].sum()
        )
        assert path.score == pytest.approx(best, abs=1e-4) == retraced
        assert list(graph.sources[path.arcs]) == [START, *graph.targets[path.arcs][:-1]]


@given(seeds, st.lists(st.integers(0, 200), max_size=8))
def test_frames_may_come_in_any_pieces(seed, cuts):
    graph, emissions = random_case(seed, 200)
    whole, pieces = Search(graph, beam=8), Search(graph, beam=8)
    whole.advance(emissions)
    for piece in np.split(emissions, sorted(cuts)):
        pieces.advance(piece)
    assert pieces.score_at(graph.final) == whole.score_at(graph.final)
    assert np.array_equal(pieces.best_so_far().edges, whole.best_so_far().edges)


def test_the_best_path_so_far_includes_the_phone_under_way():
    builder = GraphBuilder()
    middle, final = builder.node(), builder.node()
    builder.phone(START, middle, 1)
    builder.phone(middle, final, 2)
    search = Search(builder.build(final))
    search.advance(np.eye(state_count(CLASSES), dtype=np.float32)[[1, 2, 2, 3, 4]])
    assert search.path_to(final) is None
    assert search.best_so_far().edges[:, [0, STATES]].tolist() == [[0, 4], [4, 5]]
