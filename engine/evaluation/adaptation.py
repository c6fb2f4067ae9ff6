"""The EduSpeak paper's Tables 1 and 2: what learners' speech in training does to word error."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from engine.acoustic.sound import hear
from engine.audio.units import Floats
from engine.evaluation.readings import Speech
from engine.evaluation.statistics import table
from engine.evaluation.word_pairs import WordPairTask
from engine.take.model import Model
from engine.text.language import Language
from engine.training.acoustic import AcousticTrainer, log_priors, state_posteriors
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


def adaptation_table(
    speech: Speech,
    language: Language,
    stages: Checkpoints,
    passes: int,
    seed: int,
    shipped: Mapping[str, tuple[Model, Checkpoints]],
) -> str:
    """Trains what the comparison needs."""
    groups = {
        "Learners": [r for r in speech.tested if r.ratings],
        "Natives": [r for r in speech.tested if r.native],
    }
    task = WordPairTask(
        [r for group in groups.values() for r in group[:: 1 + len(group) // _MOST_OF_A_GROUP]], language
    )
    columns = {
        f"{name}{label}": [r in group and gender in (None, r.gender) for r in task.recordings]
        for name, group in groups.items()
        for label, gender in [("", None), *((f", {label}", code) for label, code in _GENDERS.items())]
    }
    lengths = np.array([len(recording.words) for recording in task.recordings])
    lines = [["Model", *columns], ["(words)", *(f"{lengths[rows].sum():,}" for rows in columns.values())]]

    def compared() -> dict[str, list[int]]:
        return {
            name: stages.once(name, task.errors, name, recogniser)
            for name, recogniser in _recognisers(speech, language, stages, passes, seed)
        }

    results = stages.once("compared", compared) | {
        f"{name.capitalize()}, mixed, as shipped": kept.once(
            "word-errors", task.errors, name, partial(_heard, model)
        )
        for name, (model, kept) in shipped.items()
    }
    for name, errors in results.items():
        shares = (
            f"{np.array(errors)[rows].sum() / lengths[rows].sum():.1%}" if any(rows) else ""
            for rows in columns.values()
        )
        lines.append([name, *shares])
    return table(lines)


def _recognisers(
    speech: Speech, language: Language, stages: Checkpoints, passes: int, seed: int
) -> Iterator[tuple[str, Recogniser]]:
    corpus, phones = speech.train, language.phones

    def bootstrap() -> list[Bootstrapped]:
        trainer = Bootstrap(corpus.recordings, phones, seed)
        return [(model, trainer.alignments(model)) for model in trainer.models()]

    (native_gmm, by_native), (mixed_gmm, by_mixed) = stages.once("gmms", bootstrap)
    features = GmmFeatures(speech.tested)
    features.fit_vocal_tracts(native_gmm)
    yield "GMM-HMM, native", partial(features.emissions, native_gmm)
    yield "GMM-HMM, mixed by approximate MAP", partial(features.emissions, mixed_gmm)

    natives = Corpus([recording for recording in corpus.recordings if recording.native], corpus.noises)
    for name, heard, alignments in (("native", natives, by_native), ("mixed", corpus, by_mixed)):
        own = {r.key: alignments[r.key] for r in heard.recordings if r.key in alignments}
        encoder, own = AcousticTrainer(heard, phones, seed, Checkpoints(stages.folder / name)).compact(
            own, passes
        )
        yield (f"Compact, {name}, {passes} passes", partial(_emissions, encoder, log_priors(own, phones)))


def _heard(model: Model, recording: Recording) -> Floats:
    return hear(model.acoustic, recording.samples).posteriors.emissions


def _emissions(encoder: Encoder, priors: Floats, recording: Recording) -> Floats:
    return state_posteriors(encoder, recording) - priors
