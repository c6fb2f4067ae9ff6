"""Trains the acoustic networks: compact, then the full model's heads, then compact again as their pupil."""

import logging
import math
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from engine.acoustic.model import ENCODER_FILE, PRIORS_FILE, AcousticModel, FullAcousticModel
from engine.acoustic.whisper import COARSE_STEP, Whisper
from engine.audio.logmel import log_mel, mel_power
from engine.audio.units import Floats
from engine.decode.graph import phone_of, state_count
from engine.text.phones import PAUSE, PhoneSet
from engine.training.alignment import Alignment, Alignments, align
from engine.training.checkpoints import Checkpoints
from engine.training.copies import read_copy, write_copy
from engine.training.corpus import Corpus, Recording
from engine.training.descent import Pass, descend
from engine.training.encoder import CompactEncoder, Encoder, FullEncoder
from engine.training.export import export_encoder
from engine.training.frames import LESSON_UNIT, FrameBatches, Lesson
from engine.training.threads import on_two_threads

log = logging.getLogger(__name__)

YOUNG_ENCODER = "young-encoder"  # a checkpoint from before it has learnt its speakers by heart
_YOUNG_AT = 1 / 6
_LEARNING_RATE, _PUPIL_LEARNING_RATE, _TUNING_RATE = 3e-3, 2e-3, 1.5e-3
_REALIGN_AT = (0.125, 0.4)  # shares of the run
_REALIGN_FROM = 3  # passes; a younger network aligns no better than the GMM
_PRIOR_WEIGHT = 0.5
_PASSES_A_COPY = 2
_TYPICAL_BATCHES = 8


@dataclass(frozen=True)
class AcousticTrainer:
    corpus: Corpus
    phones: PhoneSet
    seed: int
    work: Checkpoints

    def compact(self, first: Alignments, passes: int) -> tuple[CompactEncoder, Alignments]:
        """The network, and the alignments that it ended on: it realigns as it improves."""
        torch.manual_seed(self.seed)
        encoder = CompactEncoder(len(self.phones))
        realign_before = [n for share in _REALIGN_AT if (n := round(passes * share)) >= _REALIGN_FROM]

        def alignments(done: int) -> Alignments:
            latest = first
            for number in realign_before:
                if number <= done:
                    latest = self.work.once(f"realigned-{number}", self._realign, encoder, latest)
            return latest

        def after_pass(done: int) -> None:
            if done == math.ceil(passes * _YOUNG_AT):
                self.work.save(YOUNG_ENCODER, encoder)
            self._report(encoder, alignments(done))

        def batches(number: int) -> Pass:
            return FrameBatches(self.corpus, alignments(number), self.phones, self._rng("encoder", number))

        descend("encoder", encoder, batches, passes, _LEARNING_RATE, self.work, after_pass)
        return encoder, alignments(passes)

    def full(
        self,
        alignments: Alignments,
        whisper: Whisper,
        passes: int,
        stage: str = "heads",
        start: FullEncoder | None = None,
    ) -> FullEncoder:
        """From a copy of `start`, or else from nothing."""

        def copy(number: int) -> int:
            batches = FrameBatches(
                self.corpus, alignments, self.phones, self._rng(f"{stage} copy", number), whisper=whisper
            )
            return self.work.once(
                f"{stage}-{number}", write_copy, batches, self.work.folder / f"{stage}-{number}"
            )

        sizes = on_two_threads("augmented copies", copy, range(math.ceil(passes / _PASSES_A_COPY)))

        def batches(number: int) -> Pass:
            which = number % len(sizes)
            return read_copy(self.work.folder / f"{stage}-{which}", sizes[which], self._rng(stage, number))

        torch.manual_seed(self.seed)
        encoder = deepcopy(start) or FullEncoder(len(self.phones), _typical_layers(batches(0)))
        descend(
            stage,
            encoder,
            batches,
            passes,
            _TUNING_RATE if start else _LEARNING_RATE,
            self.work,
            lambda _: self._report(encoder, alignments, whisper),
        )
        return encoder

    def teach(self, teacher: AcousticModel, earlier: Alignments) -> tuple[Alignments, dict[str, Lesson]]:
        """The teacher's posteriors of the clean recordings, and its own alignments in place of `earlier`."""
        priors = log_priors(earlier, self.phones)

        def hear(recording: Recording) -> tuple[Alignment | None, Lesson]:
            states, native, *_ = teacher.run(log_mel(mel_power(recording.samples)))
            codes = (np.hstack([states, native]) / -LESSON_UNIT).round().clip(max=255).astype(np.uint8)
            return align(recording, states - priors, self.phones) if recording.key in earlier else None, codes

        recordings = self.corpus.recordings
        heard = dict(zip([r.key for r in recordings], on_two_threads("teach", hear, recordings), strict=True))
        return (
            {key: alignment for key, (alignment, _) in heard.items() if alignment},
            {key: lesson for key, (_, lesson) in heard.items()},
        )

    def distil(
        self,
        compact: CompactEncoder,
        alignments: Alignments,
        lessons: Mapping[str, Lesson],
        passes: int,
        stage: str = "pupil",
    ) -> CompactEncoder:
        pupil = deepcopy(compact)

        def batches(number: int) -> Pass:
            return FrameBatches(self.corpus, alignments, self.phones, self._rng(stage, number), lessons)

        def after_pass(_: int) -> None:
            self._report(pupil, alignments)

        descend(stage, pupil, batches, passes, _PUPIL_LEARNING_RATE, self.work, after_pass)
        return pupil

    def export(
        self, encoder: Encoder, alignments: Alignments, folder: Path, whisper: Whisper | None = None
    ) -> AcousticModel:
        """Later stages listen through the exported network, so they meet what users will."""
        phones = self.phones
        seen = [recording for recording in self.corpus.recordings if not recording.withheld]
        typical = [log_mel(mel_power(recording.samples))[:600] for recording in seen[:: 1 + len(seen) // 60]]
        typical = [rows[: len(rows) // COARSE_STEP * COARSE_STEP] for rows in typical]
        folder.mkdir(parents=True, exist_ok=True)
        inputs = [[rows, *(whisper.layers(rows) if whisper else ())] for rows in typical]
        export_encoder(encoder, inputs, folder / ENCODER_FILE)
        np.save(folder / PRIORS_FILE, log_priors(alignments, phones))
        return FullAcousticModel(folder, phones, whisper) if whisper else AcousticModel(folder, phones)

    def _rng(self, stage: str, number: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, number, *stage.encode()])

    def _realign(self, encoder: Encoder, alignments: Alignments) -> Alignments:
        priors = log_priors(alignments, self.phones)
        found = {
            r.key: align(r, state_posteriors(encoder, r) - priors, self.phones)
            for r in tqdm(self.corpus.recordings, "realign")
        }
        return {key: alignment for key, alignment in found.items() if alignment}

    def _report(self, encoder: Encoder, alignments: Alignments, whisper: Whisper | None = None) -> None:
        """The accuracy of the phones of speech frames, on withheld speakers."""
        withheld = [r for r in self.corpus.recordings if r.withheld and r.key in alignments]
        report = []
        for name, native in (("natives", True), ("others", False)):
            group = [r for r in withheld if r.native == native]
            right = total = 0
            for recording in group[:: 1 + len(group) // 60]:
                targets = alignments[recording.key].targets
                heard = state_posteriors(encoder, recording, whisper).argmax(axis=1).astype(np.int32)
                right += int((phone_of(heard) == phone_of(targets))[targets > PAUSE].sum())
                total += int((targets > PAUSE).sum())
            report += [f"{right / total:.3f} on {name}"] if total else []
        if report:
            log.info("frame accuracy %s", ", ".join(report))


def _typical_layers(batches: Pass) -> list[torch.Tensor]:
    first = [batch.layers for _, batch in islice(batches, _TYPICAL_BATCHES)]
    return [
        torch.from_numpy(np.vstack([np.vstack(x) for x in column])) for column in zip(*first, strict=True)
    ]


def log_priors(alignments: Alignments, phones: PhoneSet) -> Floats:
    """What to subtract from state log posteriors to get emission scores."""
    counts = np.full(state_count(len(phones)), 100)
    for alignment in alignments.values():
        counts += np.bincount(alignment.states, minlength=len(counts))
    priors: Floats = (_PRIOR_WEIGHT * np.log(counts / counts.sum())).astype(np.float32)
    return priors


@torch.inference_mode()
def state_posteriors(encoder: Encoder, recording: Recording, whisper: Whisper | None = None) -> Floats:
    features = log_mel(mel_power(recording.samples))
    padded = np.pad(features, ((0, -len(features) % 64), (0, 0)), mode="edge")
    inputs = [padded, *(whisper.layers(padded) if whisper else ())]
    posteriors: Floats = encoder(*(torch.from_numpy(x)[None] for x in inputs))[0][0, : len(features)].numpy()
    return posteriors
