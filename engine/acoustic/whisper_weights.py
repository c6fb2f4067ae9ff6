"""The weights of whisper-base's encoder, in the form that the graph takes."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from engine.audio.units import Floats

LAYERS, WIDTH, HEADS = 6, 512, 8
_LARGEST_CODE = 63  # processors without VNNI overflow on full 8-bit weights

Weights = dict[str, NDArray[np.generic]]


def quantise(published: Mapping[str, Floats]) -> Weights:
    """The graph's weights, from the tensors of the publisher's checkpoint."""

    def tensor(name: str) -> Floats:
        return published[f"model.encoder.{name}"]

    weights: Weights = {"positions": tensor("embed_positions.weight")}

    def add_linear(name: str, matrix: Floats, bias: Floats, norm: str | None = None) -> None:
        if norm:  # folding the norm's gains in leaves activations that suit 8 bits better
            matrix, bias = matrix * tensor(f"{norm}.weight"), bias + matrix @ tensor(f"{norm}.bias")
        scale = np.abs(matrix).max(axis=1) / _LARGEST_CODE + np.float32(1e-12)
        weights[f"{name}.codes"] = np.ascontiguousarray(np.round(matrix.T / scale), np.int8)
        weights[f"{name}.scale"], weights[f"{name}.bias"] = scale, bias

    for name in ("conv1", "conv2"):
        add_linear(
            name, tensor(f"{name}.weight").transpose(0, 2, 1).reshape(WIDTH, -1), tensor(f"{name}.bias")
        )
    for number in range(LAYERS):
        layer = f"layers.{number}"
        for part in "qkv":
            source = f"{layer}.self_attn.{part}_proj"
            bias = np.zeros(WIDTH, np.float32) if part == "k" else tensor(f"{source}.bias")
            add_linear(f"{number}.{part}", tensor(f"{source}.weight"), bias, f"{layer}.self_attn_layer_norm")
        for name, source, norm in (
            ("out", "self_attn.out_proj", None),
            ("fc1", "fc1", f"{layer}.final_layer_norm"),
            ("fc2", "fc2", None),
        ):
            add_linear(
                f"{number}.{name}", tensor(f"{layer}.{source}.weight"), tensor(f"{layer}.{source}.bias"), norm
            )
    return weights
