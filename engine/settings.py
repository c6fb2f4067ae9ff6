"""What the window remembers between runs."""

from contextlib import suppress
from typing import Annotated, Literal, Self

import msgspec

from engine.assessment import LEVELS
from engine.paths import home
from engine.saving import save_bytes

_FILE = "settings.json"


class Settings(msgspec.Struct):
    version: int = 1
    strictness: Annotated[int, msgspec.Meta(ge=1, le=LEVELS)] | None = None
    microphone: str | None = None
    gains: dict[str, float] = {}  # by microphone
    offer_full_model: bool = True
    theme: Literal["system", "light", "dark"] = "system"
    text_size: Literal["normal", "large", "largest"] = "normal"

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
        save_bytes(home() / _FILE, msgspec.json.format(msgspec.json.encode(self)))
