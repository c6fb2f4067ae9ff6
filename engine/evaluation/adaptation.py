"""The EduSpeak paper's Tables 1 and 2: what learners' speech in training does to word error."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from engine.acoustic.model import AcousticModel
from engine.audio.logmel import mel_power
from engine.audio.units import Floats
from engine.errors import ElocuteError
from engine.evaluation.word_pairs import WordPairTask
from engine.take.listener import hear
from engine.take.model import Model
from engine.text.language import Language
from engine.training.acoustic import log_priors, state_posteriors, train_encoder
from engine.training.alignment import Alignment
from engine.training.bootstrap import Bootstrap
from engine.training.cepstra import GmmFeatures
from engine.training.checkpoints import Checkpoints
from engine.training.corpus import Corpus, Recording
from engine.training.encoder import Encoder
from engine.training.gmm import Mixtures

_MOST_OF_A_GROUP = 400  # recordings
_GENDERS = {"male": "m", "female": "f"}

Recogniser = Callable[[Recording], Floats]
Bootstrapped = tuple[Mixtures, dict[str, Alignment]]


def adaptation_table(corpora: Sequence[Path], language: Language, work: Path, passes: int, seed: int) -> str:
    """Trains on `train.jsonl` what the comparison needs, and gives a Markdown table for `eval.jsonl`."""
    stages = Checkpoints(work)
    stages.require({"corpora": [folder.name for folder in corpora], "passes": passes, "seed": seed})
    testable = [folder for folder in corpora if (folder / "eval.jsonl").exists()]
    everyone = Corpus.load(testable, language, Checkpoints(work / "eval").folder, "eval").recordings
    groups = {"Learners": [r for r in everyone if r.ratings], "Natives": [r for r in everyone if r.native]}
    if not all(groups.values()):
        raise ElocuteError("The corpora's eval.jsonl files must hold both natives and rated learners.")
    task = WordPairTask(
        [r for group in groups.values() for r in group[:: 1 + len(group) // _MOST_OF_A_GROUP]], language
    )
    columns = {
        f"{name}{label}": [r in group and gender in (None, r.gender) for r in task.recordings]
        for name, group in groups.items()
        for label, gender in [("", None), *((f", {label}", code) for label, code in _GENDERS.items())]
    }
    lengths = np.array([len(recording.words) for recording in task.recordings])
    lines = [
        ["Model", *columns],
        ["---"] * (len(columns) + 1),
        ["(words)", *(f"{lengths[rows].sum():,}" for rows in columns.values())],
    ]
    corpus = Corpus.load(corpora, language, work)
    for name, recogniser in _recognisers(corpus, everyone, language, stages, passes, seed):
        errors = np.array(stages.once(name, task.errors, name, recogniser))
        lines.append(
            [
                name,
                *(
                    f"{errors[rows].sum() / lengths[rows].sum():.1%}" if any(rows) else ""
                    for rows in columns.values()
                ),
            ]
        )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _recognisers(
    corpus: Corpus, tested: list[Recording], language: Language, stages: Checkpoints, passes: int, seed: int
) -> Iterator[tuple[str, Recogniser]]:
    phones = language.phones

    def bootstrap() -> list[Bootstrapped]:
        trainer = Bootstrap(corpus.recordings, phones, seed)
        return [(model, trainer.alignments(model)) for model in trainer.models()]

    (native_gmm, by_native), (mixed_gmm, by_mixed) = stages.once("gmms", bootstrap)
    features = GmmFeatures(tested)
    features.fit_vocal_tracts(native_gmm)
    yield "GMM-HMM, native", partial(features.emissions, native_gmm)
    yield "GMM-HMM, mixed by approximate MAP", partial(features.emissions, mixed_gmm)

    natives = Corpus([recording for recording in corpus.recordings if recording.native], corpus.noises)
    for name, speech, alignments in (("native", natives, by_native), ("mixed", corpus, by_mixed)):
        own = {r.key: alignments[r.key] for r in speech.recordings if r.key in alignments}
        encoder, own = train_encoder(speech, own, phones, passes, seed, Checkpoints(stages.folder / name))
        yield (f"Compact, {name}, {passes} passes", partial(_emissions, encoder, log_priors(own, phones)))

    shipped = AcousticModel(language.folder / Model.name, phones)
    yield (
        "Compact, mixed, as shipped",
        lambda recording: hear(shipped, mel_power(recording.samples)).posteriors.emissions,
    )


def _emissions(encoder: Encoder, priors: Floats, recording: Recording) -> Floats:
    return state_posteriors(encoder, recording) - priors
