"""The Spanish dialogue of the game Drascula, which is most of the fluent Spanish that Debian has."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import soundfile

from engine.text.language import facts_of

_VOICES, _SCRIPT = Path("/usr/share/scummvm/drascula/es"), Path("/usr/share/scummvm/drascula.dat")
_FIRST_TABLE, _LANGUAGES, _SPANISH = 7253, 6, 1
# Each character's table, by the start of its files' names. The hero's have none.
_CHARACTERS = ("", "D", "B", "BJ", "E", "I", "L", "P", "T", "VB")
_PIANIST = "P"  # under a minute of speech, so he would change which speakers are withheld
_UNACCENTED = str.maketrans("áéíóúü", "aeiouu")
_DRAWLED = re.compile(r"(\w)\1\1")


def dialogue(folder: Path) -> Iterator[tuple[Path, str, str]]:
    """Each line's audio, text and speaker."""
    words = Path(facts_of("es")["synthetic"]["words"]).read_text(encoding="utf-8").split()
    accented = {word.translate(_UNACCENTED): word for word in words} | {word: word for word in words}
    for character, number, line in _script():
        source = _VOICES / f"{character}{number}.ALS"
        if source.exists() and character != _PIANIST and not _DRAWLED.search(line):
            raw = soundfile.read(source, samplerate=11025, channels=1, format="RAW", subtype="PCM_U8")
            soundfile.write(audio := folder / f"{source.stem}.wav", *raw)
            yield audio.resolve(), _with_accents(line, accented), character or "hero"


def _script() -> Iterator[tuple[str, int, str]]:
    """A table is a count, then a block for each language. Each block and each line follows its size."""
    file = BytesIO(_SCRIPT.read_bytes()[_FIRST_TABLE:])
    for character in _CHARACTERS:
        count = _number(file)
        block = BytesIO([file.read(_number(file)) for _ in range(_LANGUAGES)][_SPANISH][2:])
        for number in range(count):
            yield character, number, block.read(_number(block) - 2).decode("cp850").strip("\0 ")


def _number(file: BytesIO) -> int:
    return int.from_bytes(file.read(2))


def _with_accents(line: str, accented: dict[str, str]) -> str:
    """The script has none."""
    plain = re.sub("[¡¿º]", " ", line.lower()).strip()  # º is the game's hard space
    return re.sub(r"\w+", lambda m: _accented(m[0], accented), plain)


def _accented(word: str, accented: dict[str, str]) -> str:
    """The list lacks plurals, and inflected verbs, in which "ia" is two syllables."""
    singular = word.removesuffix("s")
    if word not in accented and singular in accented:
        return accented[singular] + "s"
    return accented.get(word) or re.sub("ia(?=[ns]?$|mos$)", "ía", word)
