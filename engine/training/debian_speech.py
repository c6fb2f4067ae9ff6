"""Makes corpora of the native speech in Debian's packages: python -m engine.training.debian_speech FOLDER."""

import gzip
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
import soundfile

from engine.audio.units import RATE
from engine.training.drascula import dialogue

_STAMPS = Path("/usr/share/tuxpaint/stamps")
_PROMPTS = Path("/usr/share/asterisk/sounds/fr_CA_f_June")
_PROMPT_TEXTS = Path("/usr/share/doc/asterisk-core-sounds-fr/core-sounds-fr.txt.gz")
_PLAIN = re.compile(r"[^\W\d_](?:[^\W\d_]|[ ,.!?'’-]){2,200}")  # no digits, asides or symbols

Spoken = Iterator[tuple[Path, str, str]]  # audio, text and speaker


def _stamps(code: str) -> Spoken:
    """Tux Paint reads out the name of each of its pictures."""
    for audio in sorted(_STAMPS.rglob(f"*_desc_{code}.ogg")):
        texts = audio.with_name(audio.name.replace(f"_desc_{code}.ogg", ".txt"))
        if texts.exists() and (
            found := re.search(rf"^{code}\.utf8=(.*)", texts.read_text("utf-8"), re.MULTILINE)
        ):
            yield audio, found[1].strip(), "reader"


def _prompts(folder: Path) -> Spoken:
    """Telephone prompts. G.722 keeps their treble, and has no header to say what it is."""
    for name, text in re.findall(
        r"^([\w/-]+): (.*)", gzip.decompress(_PROMPT_TEXTS.read_bytes()).decode(), re.MULTILINE
    ):
        if (source := _PROMPTS / f"{name}.g722").exists():
            with av.open(source, format="g722") as file:
                samples = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
            soundfile.write(audio := folder / f"{name.replace('/', '-')}.wav", samples, RATE)
            yield audio.resolve(), text.strip(), "reader"


def _write_corpus(folder: Path, spoken: Spoken) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows = [
        json.dumps({"id": number, "audio": str(audio), "speaker": speaker, "text": text})
        for number, (audio, text, speaker) in enumerate({line[1]: line for line in spoken}.values())
        if _PLAIN.fullmatch(text)
    ]
    (folder / "train.jsonl").write_text("\n".join(rows), encoding="utf-8")
    print(f"{folder}: {len(rows)} recordings")


if __name__ == "__main__":
    root = Path(sys.argv[1])
    for language in ("es", "fr"):
        _write_corpus(root / f"{language}-tuxpaint", _stamps(language))
    _write_corpus(root / "fr-asterisk", _prompts(root / "fr-asterisk"))
    _write_corpus(root / "es-drascula", dialogue(root / "es-drascula"))
