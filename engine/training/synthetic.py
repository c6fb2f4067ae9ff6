"""A corpus of random words in espeak-ng's voices, for training only.

It is poor speech, but it has every phone in more words than the few real recordings do.
"""

import json
import shutil
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from engine.errors import ElocuteError
from engine.text.language import Language, facts_of
from engine.text.phones import bare
from engine.training.corpus import Recording

_CANDIDATES = 6000
_TIMBRES = ["m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "klatt3", "klatt4"]
_SPOKEN_SHARE = 0.4  # of the words: from the real recordings, which have the common ones


def write_synthetic(
    language: Language, real: Sequence[Recording], folder: Path, phrases: int, seed: int
) -> Path:
    settings, rng = facts_of(language.folder.name)["synthetic"], np.random.default_rng(seed)
    if not (shutil.which("espeak-ng") and Path(settings["words"]).exists()):
        raise ElocuteError(f"Training {language.name} needs espeak-ng, and the words in {settings['words']}.")
    listed = [word for word in Path(settings["words"]).read_text(encoding="utf-8").split() if word.isalpha()]
    rare, chances = _favouring_rare_phones(rng.choice(listed, _CANDIDATES).tolist(), language)
    spoken = [word for recording in real if not recording.withheld for word in recording.words]
    folder.mkdir(exist_ok=True)
    rows = []
    for number in range(phrases):
        text = " ".join(
            spoken[rng.integers(len(spoken))]
            if rng.random() < _SPOKEN_SHARE
            else rare[rng.choice(len(rare), p=chances)]
            for _ in range(rng.integers(3, 9))
        )
        voice, audio = f"{rng.choice(settings['voices'])}+{rng.choice(_TIMBRES)}", f"{number}.wav"
        manner = ["-v", voice, "-s", str(rng.integers(125, 185)), "-p", str(rng.integers(25, 80))]
        subprocess.run(["espeak-ng", *manner, "-w", folder / audio, text], check=True)
        rows.append(json.dumps({"id": number, "audio": audio, "speaker": "espeak-ng", "text": text}))
    (folder / "train.jsonl").write_text("\n".join(rows), encoding="utf-8")
    return folder


def _favouring_rare_phones(words: list[str], language: Language) -> tuple[list[str], list[float]]:
    """Where there is a lexicon, only its words, since a guess may differ from espeak-ng's."""
    if any(language.lexicon.lookup(word) for word in words):
        words = [word for word in words if language.lexicon.lookup(word)]
    phones = [{bare(p) for said in language.word(word).pronunciations[:2] for p in said} for word in words]
    counts = Counter(phone for some in phones for phone in some)
    weights = np.array(
        [sum(1 / (counts[phone] + 30) for phone in sorted(some)) / len(some) for some in phones]
    )
    return words, (weights / weights.sum()).tolist()
