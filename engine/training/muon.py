"""Muon (Jordan et al. 2024): momentum whose update is made orthogonal.

PyTorch's own works in bfloat16, which most laptop processors only emulate.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

_NOT_HIDDEN = ("head", "expected", "views")  # outputs and look-up tables
_MOMENTUM = 0.95
_POLYNOMIAL = (3.4445, -4.7750, 2.0315)


class Muon(Optimizer):
    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                average = self.state[matrix].setdefault("average", torch.zeros_like(matrix))
                average.lerp_(matrix.grad, 1 - _MOMENTUM)
                update = _orthogonal(matrix.grad.lerp(average, _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(update, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)  # Adam's size


def _orthogonal(matrix: Tensor) -> Tensor:
    tall = matrix.shape[0] > matrix.shape[1]
    wide = (matrix.T if tall else matrix) / (matrix.square().sum().sqrt() + 1e-7)
    a, b, c = _POLYNOMIAL
    for _ in range(4):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=b, alpha=c), wide, beta=a)
    return wide.T if tall else wide


def optimisers_for(
    network: nn.Module, rate: float, weight_decay: float, others_decay: float
) -> list[Optimizer]:
    """Muon for the hidden matrices, and AdamW for the rest."""
    hidden: list[Tensor] = []
    others: list[Tensor] = []
    for name, weight in network.named_parameters():
        is_hidden = weight.ndim == 2 and not any(part in name for part in _NOT_HIDDEN)
        (hidden if is_hidden else others).append(weight)
    return [
        Muon(hidden, rate, weight_decay),
        torch.optim.AdamW(others, rate, (0.9, 0.98), weight_decay=others_decay, fused=True),
    ]


def take_step(
    network: nn.Module, optimisers: list[Optimizer], loss: Tensor, rate: float, longest: float
) -> None:
    network.zero_grad()
    torch.autograd.backward(loss)
    nn.utils.clip_grad_norm_(network.parameters(), longest)
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = rate
        optimiser.step()
