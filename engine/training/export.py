"""Networks to ONNX, with 8-bit weights."""

import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import CalibrationDataReader, CalibrationMethod, QuantType, quantize_static

from engine.audio.units import Floats
from engine.training.encoder import Encoder


class _Examples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, inputs: Iterable[dict[str, Floats]]) -> None:
        self._inputs = iter(inputs)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._inputs, None)


def export(network: torch.nn.Module, inputs: dict[str, torch.Tensor], outputs: list[str], path: Path) -> None:
    with warnings.catch_warnings(action="ignore"):  # about tracing, and about the exporter's successor
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {1: f"{name}_length"} for name in (*inputs, *outputs)},
            opset_version=17,
            dynamo=False,
        )


def export_encoder(encoder: Encoder, examples: list[list[Floats]], path: Path) -> None:
    """Scales are static, so that a frame's posteriors do not depend on the block that it came in."""
    inputs = [
        {name: x[None] for name, x in zip(encoder.inputs, example, strict=True)} for example in examples
    ]
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch) / "float.onnx"
        export(
            encoder,
            {name: torch.from_numpy(x) for name, x in inputs[0].items()},
            list(encoder.outputs),
            exact,
        )
        quantize_static(
            exact,
            path,
            _Examples(inputs),
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            activation_type=QuantType.QUInt8,
            weight_type=QuantType.QInt8,
            reduce_range=True,  # processors without VNNI overflow on full 8-bit weights
            calibrate_method=CalibrationMethod.MinMax,
            extra_options={"OpTypesToExcludeOutputQuantization": ["MatMul"], "CalibMovingAverage": True},
        )
    _save_lean(onnx.load(path), path)


def store_as_int8(path: Path) -> None:
    """Stores each large weight in 8 bits. onnxruntime turns them back into floats on loading."""
    model = onnx.load(path)
    for tensor in list(model.graph.initializer):
        weights = numpy_helper.to_array(tensor)
        if weights.dtype != np.float32 or weights.size < 2000 or weights.shape[-1] < 16:
            continue
        scale = np.abs(weights).max(axis=-1, keepdims=True) / 127 + 1e-12
        name, codes, scales, floats = (tensor.name + suffix for suffix in ("", ".int8", ".scale", ".float"))
        tensor.CopyFrom(numpy_helper.from_array(np.round(weights / scale).astype(np.int8), codes))
        model.graph.initializer.append(numpy_helper.from_array(scale, scales))
        model.graph.node.insert(0, helper.make_node("Mul", [floats, scales], [name]))
        model.graph.node.insert(0, helper.make_node("Cast", [codes], [floats], to=onnx.TensorProto.FLOAT))
    _save_lean(model, path)


def _save_lean(model: onnx.ModelProto, path: Path) -> None:
    """Without node names and notes, which are a twentieth of the file."""
    del model.graph.value_info[:]
    for node in model.graph.node:
        node.name = node.doc_string = ""
    onnx.save(model, path)
