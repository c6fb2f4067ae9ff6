"""Recordings, read from a corpus folder's manifest."""

import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from engine.audio.files import read_audio
from engine.audio.units import HOP, RATE, Samples
from engine.errors import ElocuteError
from engine.text.language import Language
from engine.text.script import Token, Word

RIGHT_FROM = 1.5  # experts' mean phone score, of 2
WRONG_BELOW = 1.0
WITHHELD_EVERY = 5
_UNRATED_SHARE = 0.5
_FULL_SCALE = 32767

Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Recording:
    key: str
    speaker: str
    gender: str | None
    accent: str
    text: str
    pcm: NDArray[np.int16]
    tokens: tuple[Token, ...]  # with the phones that the experts rated, if they did
    native: bool
    foreign: bool  # both are false if the accent is unknown
    ratings: Row | None  # the manifest row of a rated learner
    withheld: bool  # from the acoustic models, so that calibration meets new speakers
    share: float  # how often it is heard in one pass

    @property
    def samples(self) -> Samples:
        return _to_float(self.pcm)

    @property
    def seconds(self) -> float:
        return len(self.pcm) / RATE

    @property
    def words(self) -> list[str]:
        return spoken_words(self.tokens)

    def excerpt(self, first_frame: int, end_frame: int) -> Samples:
        return _to_float(self.pcm[first_frame * HOP : end_frame * HOP])


@dataclass(frozen=True)
class Corpus:
    recordings: list[Recording]
    noises: list[Samples]

    @classmethod
    def load(cls, folders: Iterable[Path], language: Language, cache: Path, split: str = "train") -> Self:
        recordings, noises = [], []
        for folder in folders:
            rows = _read_manifest(folder / f"{split}.jsonl")
            speakers = sorted({row.get("speaker", "") for row in rows})
            withheld = set(speakers[WITHHELD_EVERY // 2 :: WITHHELD_EVERY])
            for row, pcm in zip(rows, _decode(folder, rows, cache), strict=True):
                if "text" not in row:
                    noises.append(_to_float(pcm))
                    continue
                rated = "words" in row
                native = (
                    not rated and row.get("accent", language.native_accents[0]) in language.native_accents
                )
                recordings.append(
                    Recording(
                        key=f"{folder.name}/{row['id']}",
                        speaker=f"{folder.name}/{row['speaker']}",
                        gender=row.get("gender"),
                        accent=row.get("accent", language.native_accents[0]),
                        text=row["text"],
                        pcm=pcm,
                        tokens=_rated_tokens(row) if rated else language.read(row["text"]).tokens,
                        native=native,
                        foreign=rated or (not native and row["accent"] != "unknown"),
                        ratings=row if rated else None,
                        withheld=row["speaker"] in withheld,
                        share=1 if rated else _UNRATED_SHARE,
                    )
                )
        return cls(recordings, noises)


def spoken_words(tokens: tuple[Token, ...]) -> list[str]:
    return [word.text.lower() for token in tokens for word in token.readings[0]]


def _to_float(pcm: NDArray[np.int16]) -> Samples:
    return pcm.astype(np.float32) / np.float32(_FULL_SCALE)


def _rated_tokens(row: Row) -> tuple[Token, ...]:
    words = [Word(word["text"], (tuple(word["phones"]),)) for word in row["words"]]
    return tuple(Token((0, 0), ((word,),)) for word in words)


def _read_manifest(path: Path) -> list[Row]:
    try:
        rows = [
            json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()
        ]
    except (OSError, ValueError) as error:
        raise ElocuteError(f"Cannot read the manifest {path}: {error}") from error
    for number, row in enumerate(rows, start=1):
        needed = {"id", "audio", "speaker"} if "text" in row else {"audio"}
        if missing := needed - row.keys():
            raise ElocuteError(f"Row {number} of {path} has no {', '.join(sorted(missing))}.")
    return rows


def _decode(folder: Path, rows: list[Row], cache: Path) -> list[NDArray[np.int16]]:
    """Decodes once into one memory-mapped file for the folder."""
    audio, ends = cache / f"{folder.name}.pcm.npy", cache / f"{folder.name}.ends.npy"
    if not ends.exists():
        with ThreadPoolExecutor() as pool:
            decoded = pool.map(lambda row: read_audio(folder / row["audio"]), rows)
            pcms = [
                (np.clip(samples, -1, 1) * _FULL_SCALE).astype(np.int16)
                for samples in tqdm(decoded, f"decode {folder.name}", len(rows))
            ]
        np.save(audio, np.concatenate(pcms))
        np.save(ends, np.cumsum([len(pcm) for pcm in pcms]))
    return np.split(np.asarray(np.load(audio, mmap_mode="r")), np.load(ends)[:-1])
