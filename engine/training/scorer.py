"""Trains the learned scorer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.audio.units import Floats
from engine.scoring.learned import Output
from engine.training.alignment import IGNORED
from engine.training.examples import Example
from engine.training.export import export, store_as_int8
from engine.training.muon import optimisers_for, take_step
from engine.training.scorer_network import ScorerNetwork, word_means

_BATCH_PHONES = 900
_LEARNING_RATE = 4e-3
_WEIGHT_DECAY = 0.3
_PLANTED_LEARNER_SHARE = 0.6  # in each pass
_PLANTED_PHONE_WEIGHT = 0.3
_WEIGHTS = {
    Output.PHONE: 20,
    Output.WRONG: 1,  # times the emphasis's
    Output.WORD: 10,
    Output.STRESS: 2,
    Output.TOTAL: 10,
    Output.ACCURACY: 5,
    Output.FLUENCY: 5,
    Output.PROSODY: 5,
    Output.NATIVE: 1.0,
}
_PHONES_A_WORD = 3
_HEARD_WEIGHT, _HEARD_RIGHT_WEIGHT = 0.3, 0.1


class _Emphasis(NamedTuple):
    dropout: float
    unrated_share: float  # in each pass
    wrong_weight: float


# Dropout helps in imitating the experts, and costs planted errors, which the compact model cannot spare.
_COMPACT, _FULL = _Emphasis(0.15, 1.0, 4), _Emphasis(0.3, 0.6, 2)


def train_scorers(examples: Sequence[Example], classes: int, passes: int, seed: int) -> list[ScorerNetwork]:
    """One without the embedding, which judges phones better, and one with it if there is any."""
    torch.manual_seed(seed)
    rng, features = np.random.default_rng(seed), examples[0].features
    values = features.values.shape[1] - features.embedding
    emphasis = _FULL if features.embedding else _COMPACT
    networks = [
        ScorerNetwork(classes, values, size, emphasis.dropout) for size in sorted({0, features.embedding})
    ]
    shares = [
        (_PLANTED_LEARNER_SHARE if e.planted else 1) if e.rated else emphasis.unrated_share for e in examples
    ]
    for network in networks:
        draws = (list(compress(examples, rng.random(len(examples)) < shares)) for _ in range(passes))
        batches = [batch for drawn in draws for batch in _shuffled_batches(drawn, rng)]
        optimisers = optimisers_for(network, _LEARNING_RATE, _WEIGHT_DECAY, _WEIGHT_DECAY)
        for step, batch in enumerate(batches):
            progress = (step + 1) / len(batches)
            rate = _LEARNING_RATE * min(progress / 0.05, 1.001 - progress)
            take_step(network, optimisers, _loss(network, batch, emphasis.wrong_weight), rate, 1)
    return [network.eval() for network in networks]


@torch.inference_mode()
def predict(network: torch.nn.Module, examples: Sequence[Example]) -> list[Floats]:
    outputs: dict[int, Floats] = {}
    for batch in _batches(examples):
        outputs |= dict(zip(map(id, batch), network(*_inputs(batch).values())[0].numpy(), strict=True))
    return [outputs[id(example)] for example in examples]


def export_scorer(network: torch.nn.Module, example: Example, path: Path) -> None:
    inputs = _inputs([example])
    del inputs["views"]  # every user is a new speaker
    export(network, inputs, ["outputs", "heard"], path)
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


def _loss(network: ScorerNetwork, batch: list[Example], wrong_weight: float) -> Tensor:
    inputs = _inputs(batch)
    outputs, heard = network(*inputs.values())
    labels = torch.from_numpy(np.stack([example.labels for example in batch]))
    weights = ~labels.isnan() * torch.tensor([_WEIGHTS[output] for output in Output])
    weights[..., Output.WRONG] *= wrong_weight
    # Errors planted in learners teach only the detector: the other outputs imitate the experts.
    detector_only = torch.tensor([example.rated and example.planted for example in batch])
    weights[detector_only] *= torch.tensor([output is Output.WRONG for output in Output])
    weights[torch.tensor([example.planted for example in batch]), :, Output.PHONE] *= _PLANTED_PHONE_WEIGHT
    by_word, of_words = word_means(inputs["values"]), slice(Output.WORD, Output.TOTAL)
    weights[..., of_words] *= _PHONES_A_WORD * by_word.diagonal(dim1=1, dim2=2).unsqueeze(-1)
    sentence = outputs[..., Output.TOTAL :].mean(dim=1, keepdim=True).expand(-1, outputs.shape[1], -1)
    pooled = torch.cat([outputs[..., : Output.WORD], by_word @ outputs[..., of_words], sentence], dim=-1)
    labels = labels.nan_to_num()
    losses = torch.where(
        torch.tensor([output in (Output.WRONG, Output.STRESS, Output.NATIVE) for output in Output]),
        functional.binary_cross_entropy_with_logits(pooled, labels, reduction="none"),
        (pooled - labels).square(),
    )
    said = torch.from_numpy(np.stack([example.heard for example in batch])).flatten().long()
    naming = functional.cross_entropy(heard.flatten(0, 1), said, ignore_index=IGNORED, reduction="none")
    naming = naming * torch.where(said == inputs["phones"].flatten(), _HEARD_RIGHT_WEIGHT, 1) * _HEARD_WEIGHT
    return ((losses * weights).sum() + naming.sum()) / _BATCH_PHONES
