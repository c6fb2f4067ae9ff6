"""A new language's first networks: the English ones, with heads for its own phones."""

from pathlib import Path
from typing import TypeVar, get_args

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from scipy.linalg import block_diag

from engine.acoustic.model import ENCODER_FILE
from engine.acoustic.whisper import TOP_LAYERS
from engine.acoustic.whisper_weights import WIDTH
from engine.audio.units import Floats
from engine.coaching.sounds import Articulation, Place, articulation
from engine.decode.graph import STATES
from engine.install import COMPACT, FULL
from engine.text.language import Language
from engine.text.phones import bare
from engine.training.encoder import CompactEncoder, Encoder, FullEncoder

Network = TypeVar("Network", bound=Encoder)

_PLACES = get_args(Place)
# How closed the mouth is, and how open the nose.
_MANNERS = {
    "stop": (3, 0),
    "nasal": (2, 2.5),
    "fricative": (1.5, -1),
    "tap": (2.2, 0.6),
    "trill": (1.5, 0.6),
    "lateral": (1, 1),
    "glide": (0.5, 0.5),
}
_SHARPNESS = 2.5


def transplant(english: Language, language: Language) -> tuple[CompactEncoder, FullEncoder]:
    classes, shares = len(english.phones), kinship(english, language)
    any_layers = [torch.randn(2, width) for width in (WIDTH, TOP_LAYERS * WIDTH)]
    return (
        _with_heads(_restored(CompactEncoder(classes), english.folder / COMPACT), shares),
        _with_heads(_restored(FullEncoder(classes, any_layers), english.folder / FULL), shares),
    )


def kinship(english: Language, language: Language) -> Floats:
    """(the language's classes, the English ones): each phone as a mixture of those that are made like it."""
    ours, theirs = (
        np.array([_features(articulation(each.phones.ipa(s), each)) for s in each.phones.symbols[1:]])
        for each in (language, english)
    )
    shares = np.zeros((len(ours) + 1, len(theirs) + 1), np.float32)
    shares[0, 0] = 1
    shares[1:, 1:] = np.exp(-_SHARPNESS * np.linalg.norm(ours[:, None] - theirs, axis=2))
    for teacher, symbol in language.phones.from_english.items():
        shares[language.phones.number(symbol)] = np.arange(len(theirs) + 1) == english.phones.number(
            bare(teacher)
        )
    normalised: Floats = shares / shares.sum(axis=1, keepdims=True)
    return normalised


def _features(sound: Articulation) -> list[float]:
    if sound.place is None:
        shape = [
            3 * sound.height,
            2.5 * sound.back,
            sound.lips == "round",
            1.5 * bool(sound.then),
            0.5 * (sound.manner == "nasal"),
        ]
        return [5, *shape, 0, 0, 0, 0]
    return [0] * 6 + [_PLACES.index(sound.place) / 2, *_MANNERS[sound.manner], sound.voiced]


def _restored(encoder: Network, folder: Path) -> Network:
    """From the shipped 8-bit file. Its matrices have lost their names, but each is followed by its bias."""
    graph = onnx.load(folder / ENCODER_FILE).graph
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    made_by = {node.output[0]: node for node in graph.node}
    for node in graph.node:
        if node.op_type == "Add" and node.input[0].endswith(".bias"):
            codes, scale, _ = made_by[made_by[node.input[1]].input[1]].input
            stored[node.input[0].replace(".bias", ".weight")] = (stored[codes] * stored[scale]).T
    encoder.load_state_dict({name: torch.tensor(stored[name]) for name in encoder.state_dict()})
    return encoder.eval()


def _with_heads(encoder: Network, shares: Floats) -> Network:
    of_states = block_diag(1, np.kron(shares[1:, 1:], np.eye(STATES)))
    for head, mixture in ((encoder.state_head, of_states), (encoder.native_head, shares)):
        both_frames = torch.from_numpy(block_diag(mixture, mixture)).float()
        head.weight, head.bias = (torch.nn.Parameter(both_frames @ p.data) for p in (head.weight, head.bias))
        head.out_features = len(both_frames)
    return encoder
