"""The engine, loaded when it is first needed. Only for a worker: the import alone would freeze the window."""

from typing import TYPE_CHECKING

from engine.text.language import pack_of

if TYPE_CHECKING:
    from engine.tutor import Tutor


class Tutors:
    def __init__(self) -> None:
        self._loaded: dict[str, Tutor] = {}

    def __call__(self, language: str) -> "Tutor":
        from engine.tutor import Tutor

        if language not in self._loaded:
            # One language at a time: a full model takes 100 MB.
            self._loaded = {
                code: tutor for code, tutor in self._loaded.items() if pack_of(code) == pack_of(language)
            }
            other = next(iter(self._loaded.values()), None)
            self._loaded[language] = other.in_language(language) if other else Tutor(language)
        return self._loaded[language]

    def forget(self) -> None:
        self._loaded.clear()
