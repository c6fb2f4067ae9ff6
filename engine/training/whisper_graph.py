"""Writes Whisper's encoder as an ONNX graph that names its weights and holds none."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from engine.acoustic.whisper import TOP_LAYERS
from engine.acoustic.whisper_weights import HEADS, LAYERS, WIDTH, Weights
from engine.audio.logmel import BAND_EDGES, BANDS

# Later layers work on the means of pairs of steps: a third less time, and phones are told as well.
_FINE_LAYERS = 2
_FUSED = "com.microsoft"  # onnxruntime's own operators
_LOUDEST = 2.5  # log10 of the power at which Whisper hears the level of the speech
_FLOOR = -0.6


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def apply(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], None, None, domain, **attributes))
        return output

    def constant(self, value: ArrayLike, dtype: type = np.int64) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype), f"c{len(self.constants)}"))
        return str(self.constants[-1].name)

    def linear(self, steps: str, name: str) -> str:
        inputs = (steps, f"{name}.codes", f"{name}.scale", "", f"{name}.bias")
        return self.apply("DynamicQuantizeMatMul", *inputs, domain=_FUSED)

    def gelu(self, steps: str) -> str:
        return self.apply("Gelu", steps, domain=_FUSED)

    def every(self, steps: str, stride: int, start: int, end: int = 2**31) -> str:
        return self.apply("Slice", steps, *(self.constant([value]) for value in (start, end, 1, stride)))

    def convolve(self, frames: str, name: str, stride: int) -> str:
        """Three frames side by side, since a matrix product is the fast 8-bit kernel."""
        padded = self.apply("Pad", frames, self.constant([0, 1, 0, 0, 1, 0]))
        taps = [self.every(padded, stride, *ends) for ends in ((0, -2), (1, -1), (2,))]
        return self.gelu(self.linear(self.apply("Concat", *taps, axis=2), name))


def write_whisper_graph(weights: Weights, path: Path) -> None:
    graph = _Graph()
    matrix, offset = (graph.constant(part, np.float32) for part in _to_whisper_mel())
    mel = graph.apply("Add", graph.apply("MatMul", "features", matrix), offset)
    mel = graph.apply("Max", mel, graph.constant(_FLOOR, np.float32))
    steps = graph.convolve(graph.convolve(mel, "conv1", 1), "conv2", 2)
    # On the real length, not padded to 30 seconds.
    length = graph.apply("Shape", steps, start=1, end=2)
    steps = graph.apply("Add", steps, graph.apply("Slice", "positions", graph.constant([0]), length))
    ones = graph.constant(np.ones(WIDTH), np.float32)
    normal, outputs = graph.apply("LayerNormalization", steps, ones), []
    for layer in range(LAYERS):
        if layer == _FINE_LAYERS:
            steps = graph.apply("Mean", graph.every(steps, 2, 0), graph.every(steps, 2, 1))
            normal = graph.apply("LayerNormalization", steps, ones)
        projections = (graph.linear(normal, f"{layer}.{part}") for part in "qkv")
        attended = graph.apply("MultiHeadAttention", *projections, domain=_FUSED, num_heads=HEADS)
        steps = graph.apply("Add", steps, graph.linear(attended, f"{layer}.out"))
        hidden = graph.gelu(graph.linear(graph.apply("LayerNormalization", steps, ones), f"{layer}.fc1"))
        steps = graph.apply("Add", steps, graph.linear(hidden, f"{layer}.fc2"))
        normal = graph.apply("LayerNormalization", steps, ones)
        outputs.append(normal)
    given = outputs[_FINE_LAYERS - 1], graph.apply("Concat", *outputs[-TOP_LAYERS:], axis=2)
    whole = helper.make_graph(
        graph.nodes,
        "whisper",
        [helper.make_tensor_value_info("features", TensorProto.FLOAT, [1, "frames", BANDS])],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in given],
        graph.constants + [_named_only(name, weights) for name in weights],
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    path.write_bytes(helper.make_model(whole, opset_imports=versions, ir_version=8).SerializeToString())


def _named_only(name: str, weights: Weights) -> TensorProto:
    return TensorProto(
        name=name,
        dims=weights[name].shape,
        data_type=helper.np_dtype_to_tensor_dtype(weights[name].dtype),
        data_location=TensorProto.EXTERNAL,
        external_data=[onnx.StringStringEntryProto(key="location", value=name)],
    )


def _to_whisper_mel() -> tuple[ArrayLike, ArrayLike]:
    """The affine map from our log-mel to Whisper's, whose bands lie close enough to interpolate."""
    slaney = np.linspace(0, 15 + 27 * np.log(8) / np.log(6.4), BANDS + 2)[1:-1]
    hertz = np.where(slaney < 15, slaney * 200 / 3, 1000 * 6.4 ** ((slaney - 15) / 27))
    matrix = np.stack([np.interp(hertz, BAND_EDGES[1:-1], band) for band in np.eye(BANDS)])
    # Its filters have unit area where ours have unit height, and it takes (log10 + 4) / 4.
    widths = (BAND_EDGES[2:] - BAND_EDGES[:-2]) / 2
    offset = (-10 / np.log(10) - np.log10(widths) @ matrix + _LOUDEST + 4) / 4
    return matrix * 3 / np.log(10) / 4, offset
