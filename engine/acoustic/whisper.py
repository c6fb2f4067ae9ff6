"""The frozen encoder of OpenAI's whisper-base, which the full model listens through.

Elocute ships the graph alone. The weights come from their publisher.
"""

from pathlib import Path

from engine.acoustic.runtime import open_network
from engine.acoustic.whisper_weights import Weights
from engine.audio.units import Floats

GRAPH_FILE = "whisper.onnx"
TOP_LAYERS = 3
COARSE_STEP = 4  # frames
MOST_FRAMES = 3000


class Whisper:
    def __init__(self, graph: Path, weights: Weights) -> None:
        self._network = open_network(graph, weights)

    def layers(self, features: Floats) -> list[Floats]:
        """From log-mel in whole steps of COARSE_STEP frames, MOST_FRAMES at most.

        Gives a low layer every 20 ms, and the top layers side by side every 40 ms.
        """
        return [layer[0] for layer in self._network.run(None, {"features": features[None]})]
