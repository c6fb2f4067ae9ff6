"""The loop that trains an acoustic network."""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from engine.training.alignment import IGNORED
from engine.training.checkpoints import Checkpoints
from engine.training.encoder import Encoder
from engine.training.frames import LESSON_UNIT, Frames
from engine.training.muon import optimisers_for, take_step

_WEIGHT_DECAY = 0.05
_SMOOTHING = 0.03
_TEACHER_SHARE = 0.75  # of a frame's target, where it also has a label
_DROWNED_WEIGHT = 0.3
_BAR = "{l_bar}{bar}| {n:.1f}/{total} [{elapsed}<{remaining}]"

Pass = Iterable[tuple[float, Frames]]  # each batch, with the share of the pass that is done


def descend(
    name: str,
    encoder: Encoder,
    batches: Callable[[int], Pass],
    passes: int,
    learning_rate: float,
    work: Checkpoints,
    after_pass: Callable[[int], None],
) -> None:
    """Resumes after the last whole pass. `after_pass` is given the number of passes done."""
    optimisers = optimisers_for(encoder, learning_rate, _WEIGHT_DECAY, 0.01)
    parts = [encoder, *optimisers]
    done, states = work.load(name) or (0, [])
    for part, state in zip(parts, states, strict=bool(states)):
        part.load_state_dict(state)  # type: ignore[attr-defined]
    with tqdm(desc=name, total=passes, initial=done, unit="pass", bar_format=_BAR) as bar:
        for number in range(done, passes):
            pass_batches = batches(number)
            torch.manual_seed(number)
            encoder.train()
            for share, batch in pass_batches:
                progress = (number + share) / passes
                rate = learning_rate * min(0.02 + progress / 0.015, 1, (1 - progress) / 0.75)
                take_step(encoder, optimisers, _loss(encoder, batch), rate, 2)
                bar.update(number + share - bar.n)
            encoder.eval()
            after_pass(number + 1)
            work.save(name, (number + 1, [part.state_dict() for part in parts]))  # type: ignore[attr-defined]
    encoder.eval()


def _loss(encoder: Encoder, batch: Frames) -> Tensor:
    states, native, drowned, *_ = encoder(
        *(torch.from_numpy(x).float() for x in (batch.features, *batch.layers))
    )
    wanted = torch.from_numpy(batch.drowned)
    loss = _DROWNED_WEIGHT * functional.binary_cross_entropy_with_logits(
        drowned[..., 0], (wanted == 1).float(), (wanted != IGNORED).float(), reduction="sum"
    )
    taught = torch.from_numpy(batch.taught).flatten(0, 1).float().mul_(-LESSON_UNIT).exp_()
    lessons = taught[:, : states.shape[-1]], taught[:, states.shape[-1] :]
    for log_posteriors, targets, lesson in zip(
        (states, native), (batch.states, batch.native_phones), lessons, strict=True
    ):
        wanted, flat = torch.from_numpy(targets).long().flatten(), log_posteriors.flatten(0, 1)
        labelled = -functional.nll_loss(flat, wanted, reduction="none")
        if taught.numel():
            share = torch.where(wanted == IGNORED, 1, _TEACHER_SHARE)
            gains = share * (lesson * flat).sum(dim=1) + (1 - share * lesson.sum(dim=1)) * labelled
        else:
            gains = (1 - _SMOOTHING) * labelled + _SMOOTHING * flat.mean(dim=1) * (wanted != IGNORED)
        loss = loss - gains.sum()
    return loss / batch.states.size
