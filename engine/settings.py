"""What the window remembers between runs."""

from contextlib import suppress
from typing import Annotated, Self

import msgspec

from engine.assessment import LEVELS
from engine.errors import ElocuteError
from engine.paths import home

_FILE = "settings.json"


class Settings(msgspec.Struct):
    version: int = 1
    strictness: Annotated[int, msgspec.Meta(ge=1, le=LEVELS)] | None = None
    microphone: str | None = None
    gains: dict[str, float] = {}  # by microphone
    offer_full_model: bool = True

    @classmethod
    def load(cls) -> Self:
        """The defaults if there is no usable file. A damaged one is kept under another name."""
        path = home() / _FILE
        try:
            return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=cls)
        except OSError:
            return cls()
        except (msgspec.DecodeError, UnicodeError):
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
            return cls()

    def save(self) -> None:
        path = home() / _FILE
        partial = path.with_suffix(".partial")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(msgspec.json.format(msgspec.json.encode(self)))
            partial.replace(path)
        except OSError as error:
            raise ElocuteError(
                f"Your settings could not be saved in {path.parent}: {error.strerror}."
            ) from error
