"""The acoustic networks: the compact one, and the full model's heads on Whisper's layers."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.acoustic.whisper import TOP_LAYERS
from engine.acoustic.whisper_weights import WIDTH as WHISPER_WIDTH
from engine.audio.logmel import BANDS
from engine.decode.graph import state_count

_WIDTH = 192
_KERNEL = 7  # steps that each block sees
_MOST_DEVIATIONS = 6


class _Block(nn.Module):
    def __init__(self, ahead: int) -> None:
        super().__init__()
        self.padding = (0, 0, _KERNEL - 1 - ahead, ahead)
        self.mix = nn.Conv2d(_WIDTH, _WIDTH, (1, _KERNEL), groups=_WIDTH)
        self.mlp = nn.Sequential(
            nn.LayerNorm(_WIDTH),
            nn.Linear(_WIDTH, 2 * _WIDTH),
            nn.ReLU(inplace=True),
            nn.Linear(2 * _WIDTH, _WIDTH),
        )

    def forward(self, steps: Tensor) -> Tensor:
        # A channels-last image one pixel high is the layout that trains fastest on a CPU.
        image = functional.pad(steps, self.padding).unsqueeze(1).permute(0, 3, 1, 2)
        change: Tensor = self.mlp(self.mix(image).permute(0, 2, 3, 1).squeeze(1))
        return steps + change


class Encoder(nn.Module):
    """Works in 20 ms steps, and labels both 10 ms frames of each step, for finer boundaries.

    Takes (batch, whole steps of frames, BANDS). Gives for each frame the log posteriors of HMM states,
    learnt from everyone; those of phones, from natives; and the log odds that the voice is drowned.
    """

    inputs: Sequence[str] = ("features",)
    outputs: Sequence[str] = ("states", "native", "drowned")

    def __init__(self, classes: int, blocks: int, ahead: int) -> None:
        super().__init__()
        self.blocks = nn.Sequential(*(_Block(ahead) for _ in range(blocks)))
        self.norm = nn.LayerNorm(_WIDTH)
        self.state_head = nn.Linear(_WIDTH, 2 * state_count(classes))
        self.native_head = nn.Linear(_WIDTH, 2 * classes)
        self.drowned_head = nn.Linear(_WIDTH, 2)

    def _label(self, steps: Tensor) -> tuple[Tensor, ...]:
        steps = self.norm(self.blocks(steps))
        states, native, drowned = (
            head(steps).reshape(steps.shape[0], -1, head.out_features // 2)
            for head in (self.state_head, self.native_head, self.drowned_head)
        )
        return states.log_softmax(-1), native.log_softmax(-1), drowned


class CompactEncoder(Encoder):
    def __init__(self, classes: int) -> None:
        super().__init__(classes, blocks=10, ahead=1)
        self.stem = nn.Sequential(
            nn.Conv2d(1, 16, 4, stride=2, padding=1),
            nn.ReLU(inplace=True),
            nn.Conv2d(16, 32, (1, 4), stride=(1, 2), padding=(0, 1)),
            nn.ReLU(inplace=True),
        )
        for weight in self.stem.parameters():
            if weight.ndim == 4:
                weight.data = weight.data.to(memory_format=torch.channels_last)
        self.project = nn.Sequential(nn.Linear(32 * BANDS // 4, _WIDTH), nn.LayerNorm(_WIDTH))

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        return self._label(self.project(self.stem(features.unsqueeze(1)).permute(0, 2, 3, 1).flatten(2)))


class _Standardise(nn.Module):
    """A few of Whisper's channels are twenty times the size of the rest."""

    def __init__(self, typical: Tensor) -> None:
        super().__init__()
        spread, centre = torch.std_mean(typical.float().flatten(0, -2), dim=0)
        self.gain, self.offset = nn.Buffer(1 / (spread + 1e-3)), nn.Buffer(-centre / (spread + 1e-3))

    def forward(self, layers: Tensor) -> Tensor:
        return (layers * self.gain).add_(self.offset).clamp_(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)


class FullEncoder(Encoder):
    """Also gives the scorer an embedding of every 40 ms, which keeps the accent that the heads shed."""

    inputs = (*Encoder.inputs, "fine", "coarse")
    outputs = (*Encoder.outputs, "embedding")

    def __init__(self, classes: int, typical: Sequence[Tensor]) -> None:
        super().__init__(classes, blocks=4, ahead=3)
        self.standardise_fine, self.standardise_coarse = map(_Standardise, typical)
        self.from_features = nn.Linear(2 * BANDS, _WIDTH)
        self.from_fine = nn.Linear(WHISPER_WIDTH, _WIDTH)
        self.from_coarse = nn.Linear(TOP_LAYERS * WHISPER_WIDTH, _WIDTH)
        self.joined = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Dropout(0.1))

    def forward(self, features: Tensor, fine: Tensor, coarse: Tensor) -> tuple[Tensor, ...]:
        batch, coarse = features.shape[0], self.standardise_coarse(coarse)
        steps = self.from_features(features.reshape(batch, -1, 2 * BANDS))
        steps = steps + self.from_fine(self.standardise_fine(fine))
        pairs = steps.reshape(batch, -1, 2, _WIDTH) + self.from_coarse(coarse).unsqueeze(2)
        labels = self._label(self.joined(pairs.reshape(batch, -1, _WIDTH)))
        return *labels, torch.stack(coarse.split(WHISPER_WIDTH, dim=-1)).mean(dim=0)
