"""The compact acoustic network."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.audio.logmel import BANDS
from engine.decode.graph import state_count

_WIDTH = 192
_BLOCKS = 10
_BEHIND, _AHEAD = 5, 1  # steps that each block sees


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Conv2d(_WIDTH, _WIDTH, (1, _BEHIND + 1 + _AHEAD), groups=_WIDTH)
        self.mlp = nn.Sequential(
            nn.LayerNorm(_WIDTH),
            nn.Linear(_WIDTH, 2 * _WIDTH),
            nn.ReLU(inplace=True),
            nn.Linear(2 * _WIDTH, _WIDTH),
        )

    def forward(self, steps: Tensor) -> Tensor:
        # A channels-last image one pixel high is the layout that trains fastest on a CPU.
        image = functional.pad(steps, (0, 0, _BEHIND, _AHEAD)).unsqueeze(1).permute(0, 3, 1, 2)
        change: Tensor = self.mlp(self.mix(image).permute(0, 2, 3, 1).squeeze(1))
        return steps + change


class Encoder(nn.Module):
    """Works in 20 ms steps, and labels both 10 ms frames of each step, for finer boundaries."""

    def __init__(self, classes: int) -> None:
        super().__init__()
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
        self.blocks = nn.Sequential(*(_Block() for _ in range(_BLOCKS)))
        self.norm = nn.LayerNorm(_WIDTH)
        self.state_head = nn.Linear(_WIDTH, 2 * state_count(classes))
        self.native_head = nn.Linear(_WIDTH, 2 * classes)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, an even number of frames, BANDS) to log posteriors.

        The posteriors are of HMM states, learnt from everyone, and of phones, from natives alone.
        """
        steps = self.project(self.stem(features.unsqueeze(1)).permute(0, 2, 3, 1).flatten(2))
        steps = self.norm(self.blocks(steps))
        states, native = (
            head(steps).reshape(features.shape[0], -1, head.out_features // 2).log_softmax(-1)
            for head in (self.state_head, self.native_head)
        )
        return states, native
