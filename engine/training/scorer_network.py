"""The network that scores phones, words and sentences together."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from engine.audio.units import Floats
from engine.scoring.features import STARTS_WORD
from engine.scoring.learned import Output
from engine.training.examples import View

_WIDTH = 88
_VIEW_GAIN = 2
_OVERALL_SHARES = (0.3, 0.3, 0.3, 0.3, 0.85)  # of the outputs from TOTAL on
_TRUSTED_FROM = 14  # phones; the mean of fewer says more about the word than the reader
_BOTTLENECK = 32  # an embedding would let the network learn its speakers by heart


class ScorerNetwork(nn.Module):
    def __init__(self, classes: int, values: int, embedding: int, dropout: float) -> None:
        """It reads the first `values` columns, and the `embedding` columns after them."""
        super().__init__()
        self.expected = nn.Embedding(classes, _WIDTH)
        nn.init.normal_(self.expected.weight, std=0.3)
        self.views = nn.Parameter(torch.zeros(len(View), _WIDTH))
        self.evidence = nn.Linear(values, _WIDTH)
        self.embedding = (
            nn.Sequential(nn.Linear(embedding, _BOTTLENECK), nn.Dropout(0.5), nn.Linear(_BOTTLENECK, _WIDTH))
            if embedding
            else None
        )
        self.local = nn.Sequential(
            nn.GELU(), nn.Dropout(dropout), nn.Linear(_WIDTH, _WIDTH), nn.LayerNorm(_WIDTH)
        )
        self.context = nn.GRU(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True)
        self.word, self.sentence = nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.joined = nn.Linear(2 * _WIDTH, _WIDTH)
        self.head = nn.Sequential(nn.GELU(), nn.Linear(_WIDTH, len(Output)))
        self.heard_head = nn.Linear(_WIDTH, classes)

    def forward(self, phones: Tensor, values: Tensor, views: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Inputs are (batch, phones, ...). Gives each phone's outputs, and logits of what was said."""
        view = self.views[View.NEW_SPEAKER.value if views is None else views] * _VIEW_GAIN
        count = self.evidence.in_features
        inputs = self.expected(phones) + self.evidence(values[..., :count]) + view
        local = self.local(inputs + self.embedding(values[..., count:]) if self.embedding else inputs)
        context, _ = self.context(local)
        joined = self.joined(torch.cat([local, context], dim=-1)) + self.word(
            word_means(values) @ local.relu()
        )
        return self.head(joined + self.sentence(context.mean(dim=1, keepdim=True))), self.heard_head(local)


def word_means(values: Tensor) -> Tensor:
    """(batch, phones, phones): multiplying by it gives each phone the mean over its word."""
    words = values[..., STARTS_WORD].cumsum(dim=1)
    together = (words.unsqueeze(2) == words.unsqueeze(1)).float()
    return together / together.sum(dim=-1, keepdim=True)


class Committee(nn.Module):
    """The mean of several networks, which is steadier than any one, tempered by the `overall` models."""

    def __init__(self, members: Sequence[ScorerNetwork], overall: Floats | None) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)
        self.overall = None if overall is None else nn.Buffer(torch.from_numpy(overall))

    def forward(self, phones: Tensor, values: Tensor, views: Tensor | None = None) -> tuple[Tensor, Tensor]:
        outputs, heard = (
            torch.stack(column).mean(dim=0)
            for column in zip(*(member(phones, values, views) for member in self.members), strict=True)
        )
        if self.overall is None:
            return outputs, heard.softmax(dim=-1)
        overall = values.mean(dim=1, keepdim=True) @ self.overall[:-1] + self.overall[-1]
        trust = (torch.ones_like(values[..., :1]).sum(dim=1, keepdim=True) / _TRUSTED_FROM).clamp(max=1)
        sentence = outputs[..., Output.TOTAL :]
        sentence = sentence + trust * torch.tensor(_OVERALL_SHARES) * (overall - sentence)
        return torch.cat([outputs[..., : Output.TOTAL], sentence], dim=-1), heard.softmax(dim=-1)
