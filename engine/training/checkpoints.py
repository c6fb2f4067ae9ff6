"""The work folder that lets training resume."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from engine.errors import ElocuteError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_RECIPE = 3  # raised when older stages no longer fit


class Checkpoints:
    """Pickles, which only the run that wrote them reads; nothing here is shipped."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def require(self, settings: dict[str, object]) -> None:
        """Stages made under other settings must not be mixed with new ones."""
        settings = settings | {"recipe": _RECIPE}
        if (earlier := self.once("settings", lambda: settings)) != settings:
            raise ElocuteError(
                f"{self.folder} holds a run with other settings ({earlier}). Choose another work folder."
            )

    def load(self, name: str) -> Any:
        path = self.folder / f"{name}.pickle"
        return pickle.loads(path.read_bytes()) if path.exists() else None

    def save(self, name: str, value: object) -> None:
        partial = self.folder / f"{name}.partial"
        partial.write_bytes(pickle.dumps(value))
        partial.replace(partial.with_suffix(".pickle"))

    def once(
        self, name: str, stage: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """The stage's stored result, or else its new one."""
        result: Result | None = self.load(name)
        if result is None:
            result = stage(*args, **kwargs)
            self.save(name, result)
        return result
