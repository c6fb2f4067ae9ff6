"""The network that scores phones, words and sentences together."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from engine.scoring.learned import Output
from engine.training.examples import View

_WIDTH = 96
_DROPOUT = 0.1
_VIEW_GAIN = 2


class ScorerNetwork(nn.Module):
    def __init__(self, classes: int, values: int) -> None:
        super().__init__()
        self.expected = nn.Embedding(classes, _WIDTH)
        nn.init.normal_(self.expected.weight, std=0.3)
        self.views = nn.Parameter(torch.zeros(len(View), _WIDTH))
        self.evidence = nn.Linear(values, _WIDTH)
        self.local = nn.Sequential(
            nn.GELU(), nn.Dropout(_DROPOUT), nn.Linear(_WIDTH, _WIDTH), nn.LayerNorm(_WIDTH)
        )
        self.context = nn.GRU(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True)
        self.sentence = nn.Linear(_WIDTH, _WIDTH)
        self.joined = nn.Linear(2 * _WIDTH, _WIDTH)
        self.head = nn.Sequential(nn.GELU(), nn.Linear(_WIDTH, len(Output)))
        self.heard = nn.Linear(_WIDTH, classes)

    def forward(self, phones: Tensor, values: Tensor, views: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Inputs are (batch, phones, ...). Gives each phone's outputs, and logits of what was said."""
        view = self.views[View.NEW_SPEAKER.value if views is None else views] * _VIEW_GAIN
        local = self.local(self.expected(phones) + self.evidence(values) + view)
        context, _ = self.context(local)
        joined = self.joined(torch.cat([local, context], dim=-1)) + self.sentence(
            context.mean(dim=1, keepdim=True)
        )
        return self.head(joined), self.heard(local)


class Committee(nn.Module):
    """The mean of networks trained from different seeds, which is steadier than any one."""

    def __init__(self, members: Sequence[ScorerNetwork]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, phones: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        outputs, heard = zip(*(member(phones, values) for member in self.members), strict=True)
        return torch.stack(outputs).mean(dim=0), torch.stack(heard).mean(dim=0).softmax(dim=-1)
