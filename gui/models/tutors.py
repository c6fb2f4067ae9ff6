"""The engine, loaded when it is first needed. Only for a worker: the import alone would freeze the window."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.tutor import Tutor


class Tutors:
    def __init__(self) -> None:
        self._loaded: dict[str, Tutor] = {}

    def __call__(self, language: str) -> "Tutor":
        from engine.tutor import Tutor

        if language not in self._loaded:
            other = next(iter(self._loaded.values()), None)
            self._loaded[language] = other.in_language(language) if other else Tutor(language)
        return self._loaded[language]

    def forget(self) -> None:
        self._loaded.clear()
