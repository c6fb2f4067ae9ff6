"""The log file, and a report for whoever is asked to help."""

import logging
import platform
import re
from contextlib import suppress
from importlib import metadata
from logging.handlers import RotatingFileHandler
from pathlib import Path

from engine.paths import ROOT, home

_LIBRARIES = ("PySide6-Essentials", "numpy", "numba", "onnxruntime", "sounddevice", "soundfile", "av")
_LARGEST_LOG, _REPORTED = 200_000, 6000  # characters


def version() -> str:
    return metadata.version("elocute")


def _log_path() -> Path:
    return home() / "elocute.log"


def keep_log() -> None:
    """Of faults alone. A folder that cannot be written only means that there is none."""
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        handlers.append(
            RotatingFileHandler(_log_path(), maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8")
        )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers)
    logging.captureWarnings(True)


def diagnostics(facts: dict[str, object]) -> str:
    """It holds nothing from the history, and no folder's name that could be the user's."""
    lines = [f"Elocute {version()}", f"Python {platform.python_version()} on {platform.platform()}"]
    lines += [f"{name} {metadata.version(name)}" for name in _LIBRARIES]
    lines += [f"{name}: {fact}" for name, fact in facts.items()]
    with suppress(OSError):
        lines += ["", _log_path().read_text(encoding="utf-8", errors="replace")[-_REPORTED:]]
    private = "|".join(re.escape(str(folder)) for folder in (home(), ROOT, Path.home()))
    return re.sub(private, "…", "\n".join(lines))
