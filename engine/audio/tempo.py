"""Speech at another speed, with its pitch kept."""

import av.filter
import numpy as np

from engine.audio.units import RATE, Samples, to_samples

_TAIL = to_samples(0.05)  # the filter drops part of its last window


def at_tempo(samples: Samples, tempo: float) -> Samples:
    """`tempo` is the new speed over the old, from 0.5 up."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono")
    graph.link_nodes(source, graph.add("atempo", str(tempo)), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(np.pad(samples, (0, _TAIL))[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)
    pieces = []
    try:
        while True:
            pieces.append(graph.pull().to_ndarray()[0])
    except av.EOFError:
        return np.concatenate(pieces, dtype=np.float32)
