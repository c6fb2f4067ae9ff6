"""Trains the learned scorer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.audio.units import Floats
from engine.scoring.learned import Output
from engine.training.alignment import IGNORED
from engine.training.examples import Example
from engine.training.export import export, store_as_int8
from engine.training.scorer_network import Committee, ScorerNetwork

_BATCH_PHONES = 900
_LEARNING_RATE = 4e-3
_WEIGHT_DECAY = 0.1
_NATIVE_SHARE = 0.5  # of the natives' examples in each pass
_WEIGHTS = {
    Output.PHONE: 20,
    Output.WRONG: 2,
    Output.WORD: 10,
    Output.STRESS: 5,
    Output.TOTAL: 10,
    Output.ACCURACY: 5,
    Output.FLUENCY: 5,
    Output.PROSODY: 5,
    Output.NATIVE: 0.2,
}
_HEARD_WEIGHT, _HEARD_RIGHT_WEIGHT = 0.3, 0.1


def train_scorer(examples: Sequence[Example], classes: int, passes: int, seed: int) -> ScorerNetwork:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = ScorerNetwork(classes, examples[0].features.values.shape[1])
    batches = [
        batch
        for _ in range(passes)
        for batch in _shuffled_batches([e for e in examples if e.rated or rng.random() < _NATIVE_SHARE], rng)
    ]
    optimiser = torch.optim.AdamW(
        network.parameters(), _LEARNING_RATE, weight_decay=_WEIGHT_DECAY, fused=True
    )
    for step, batch in enumerate(batches):
        progress = (step + 1) / len(batches)
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(progress / 0.05, 1.001 - progress)
        optimiser.zero_grad()
        torch.autograd.backward(_loss(network, batch))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
    return network.eval()


@torch.inference_mode()
def predict(network: torch.nn.Module, examples: Sequence[Example]) -> list[Floats]:
    outputs: dict[int, Floats] = {}
    for batch in _batches(examples):
        outputs |= dict(zip(map(id, batch), network(*_inputs(batch).values())[0].numpy(), strict=True))
    return [outputs[id(example)] for example in examples]


def export_scorer(committee: Committee, example: Example, path: Path) -> None:
    inputs = _inputs([example])
    del inputs["views"]  # every user is a new speaker
    export(committee, inputs, ["outputs", "heard"], path)
    store_as_int8(path)


def _batches(examples: Sequence[Example]) -> Iterator[list[Example]]:
    """Of one length each, so that nothing is padded or masked."""
    by_length = defaultdict(list)
    for example in examples:
        by_length[len(example.labels)].append(example)
    for length, group in by_length.items():
        count = -(-len(group) * length // _BATCH_PHONES)
        yield from (group[first::count] for first in range(min(count, len(group))))


def _shuffled_batches(examples: list[Example], rng: np.random.Generator) -> list[list[Example]]:
    batches = list(_batches([examples[i] for i in rng.permutation(len(examples))]))
    return [batches[i] for i in rng.permutation(len(batches))]


def _inputs(batch: list[Example]) -> dict[str, Tensor]:
    return {
        "phones": torch.from_numpy(np.stack([example.features.phones for example in batch])),
        "values": torch.from_numpy(np.stack([example.features.values for example in batch])).float(),
        "views": torch.tensor([[example.view] for example in batch]),
    }


def _loss(network: ScorerNetwork, batch: list[Example]) -> Tensor:
    inputs = _inputs(batch)
    outputs, heard = network(*inputs.values())
    labels = torch.from_numpy(np.stack([example.labels for example in batch]))
    weights = ~labels.isnan() * torch.tensor([_WEIGHTS[output] for output in Output])
    # Errors planted in learners teach only the detector: the other outputs imitate the experts.
    detector_only = torch.tensor([example.rated and example.planted for example in batch])
    weights[detector_only] *= torch.tensor([output in (Output.WRONG, Output.STRESS) for output in Output])
    sentence = outputs[..., Output.TOTAL :].mean(dim=1, keepdim=True).expand(-1, outputs.shape[1], -1)
    pooled, labels = (torch.cat([outputs[..., : Output.TOTAL], sentence], dim=-1), labels.nan_to_num())
    losses = torch.where(
        torch.tensor([output in (Output.WRONG, Output.NATIVE) for output in Output]),
        functional.binary_cross_entropy_with_logits(pooled, labels, reduction="none"),
        (pooled - labels).square(),
    )
    said = torch.from_numpy(np.stack([example.heard for example in batch])).flatten().long()
    naming = functional.cross_entropy(heard.flatten(0, 1), said, ignore_index=IGNORED, reduction="none")
    naming = naming * torch.where(said == inputs["phones"].flatten(), _HEARD_RIGHT_WEIGHT, 1) * _HEARD_WEIGHT
    return ((losses * weights).sum() + naming.sum()) / _BATCH_PHONES
