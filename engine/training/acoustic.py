"""Trains the compact acoustic network on alignments, and realigns with it as it improves."""

import logging
import math

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import nll_loss
from tqdm import tqdm

from engine.audio.logmel import log_mel, mel_power
from engine.audio.units import Floats
from engine.decode.graph import phone_of, state_count
from engine.text.phones import PAUSE, PhoneSet
from engine.training.alignment import IGNORED, Alignment, align
from engine.training.checkpoints import Checkpoints
from engine.training.corpus import Corpus, Recording
from engine.training.encoder import Encoder
from engine.training.frames import FrameBatches, Frames
from engine.training.muon import Muon

log = logging.getLogger(__name__)

YOUNG_ENCODER = "young-encoder"  # a checkpoint from before it has learnt its speakers by heart
_YOUNG_AT = 1 / 6
_LEARNING_RATE = 3e-3
_WEIGHT_DECAY = 0.05
_REALIGN_AT = (0.125, 0.4)  # shares of the run
_REALIGN_FROM = 3  # passes; a younger network aligns no better than the GMM
_SMOOTHING = 0.03
_PRIOR_WEIGHT = 0.5
_BAR = "{l_bar}{bar}| {n:.1f}/{total} [{elapsed}<{remaining}]"


def train_encoder(
    corpus: Corpus,
    alignments: dict[str, Alignment],
    phones: PhoneSet,
    passes: int,
    seed: int,
    work: Checkpoints,
) -> tuple[Encoder, dict[str, Alignment]]:
    """The trained network and the alignments that it ended on. Resumes after the last whole pass."""
    torch.manual_seed(seed)
    encoder = Encoder(len(phones))
    hidden = [p for name, p in encoder.named_parameters() if p.ndim == 2 and "head" not in name]
    others = [p for name, p in encoder.named_parameters() if p.ndim != 2 or "head" in name]
    optimisers = [
        Muon(hidden, _LEARNING_RATE, _WEIGHT_DECAY),
        torch.optim.AdamW(others, _LEARNING_RATE, (0.9, 0.98), weight_decay=0.01, fused=True),
    ]
    parts = [encoder, *optimisers]
    done, states = work.load("encoder") or (0, [])
    for part, state in zip(parts, states, strict=bool(states)):
        part.load_state_dict(state)  # type: ignore[attr-defined]
    realign_before = {number for share in _REALIGN_AT if (number := round(passes * share)) >= _REALIGN_FROM}
    with tqdm(desc="acoustic model", total=passes, initial=done, unit="pass", bar_format=_BAR) as bar:
        for number in range(passes):
            if number in realign_before:
                alignments = work.once(f"realigned-{number}", _realign, encoder, corpus, alignments, phones)
            if number < done:
                continue
            for share, batch in FrameBatches(corpus, alignments, np.random.default_rng([seed, number])):
                progress = (number + share) / passes
                encoder.zero_grad()
                torch.autograd.backward(_loss(encoder, batch))
                torch.nn.utils.clip_grad_norm_(encoder.parameters(), 2)
                for optimiser in optimisers:
                    optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(
                        0.02 + progress / 0.015, 1, (1 - progress) / 0.75
                    )
                    optimiser.step()
                bar.update(number + share - bar.n)
            if number + 1 == math.ceil(passes * _YOUNG_AT):
                work.save(YOUNG_ENCODER, encoder)
            work.save("encoder", (number + 1, [part.state_dict() for part in parts]))  # type: ignore[attr-defined]
            log.info("pass %d: frame accuracy %s", number + 1, _accuracy(encoder, corpus, alignments))
    return encoder.eval(), alignments


def log_priors(alignments: dict[str, Alignment], phones: PhoneSet) -> Floats:
    """What to subtract from state log posteriors to get emission scores."""
    states = np.concatenate([alignment.states for alignment in alignments.values()])
    counts = np.bincount(states, minlength=state_count(len(phones))) + 100
    priors: Floats = (_PRIOR_WEIGHT * np.log(counts / counts.sum())).astype(np.float32)
    return priors


def _loss(encoder: Encoder, batch: Frames) -> Tensor:
    states, native = encoder(torch.from_numpy(batch.features))
    loss = torch.zeros(())
    for log_posteriors, targets in ((states, batch.states), (native, batch.native_phones)):
        wanted, flat = torch.from_numpy(targets).long().flatten(), log_posteriors.flatten(0, 1)
        spread = -(flat.mean(dim=1) * (wanted != IGNORED)).sum()
        loss = loss + (1 - _SMOOTHING) * nll_loss(flat, wanted, reduction="sum") + _SMOOTHING * spread
    return loss / batch.states.size


@torch.inference_mode()
def state_posteriors(encoder: Encoder, recording: Recording) -> Floats:
    features = log_mel(mel_power(recording.samples))
    padded = np.pad(features, ((0, -len(features) % 64), (0, 0)), mode="edge")
    posteriors: Floats = encoder(torch.from_numpy(padded)[None])[0][0, : len(features)].numpy()
    return posteriors


def _realign(
    encoder: Encoder, corpus: Corpus, alignments: dict[str, Alignment], phones: PhoneSet
) -> dict[str, Alignment]:
    priors = log_priors(alignments, phones)
    found = {
        r.key: align(r, state_posteriors(encoder, r) - priors, phones)
        for r in tqdm(corpus.recordings, "realign")
    }
    return {key: alignment for key, alignment in found.items() if alignment}


def _accuracy(encoder: Encoder, corpus: Corpus, alignments: dict[str, Alignment]) -> str:
    """Of the phones of speech frames, on withheld speakers."""
    report = []
    for name, native in (("natives", True), ("learners", False)):
        group = [r for r in corpus.recordings if r.withheld and r.native == native and r.key in alignments]
        right = total = 0
        for recording in group[:: 1 + len(group) // 60]:
            targets = alignments[recording.key].targets
            heard = state_posteriors(encoder, recording).argmax(axis=1).astype(np.int32)
            right += int((phone_of(heard) == phone_of(targets))[targets > PAUSE].sum())
            total += int((targets > PAUSE).sum())
        report += [f"{right / total:.3f} on {name}"] if total else []
    return ", ".join(report)
