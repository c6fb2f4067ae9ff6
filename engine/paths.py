"""Where the product's own files and the user's files live."""

import os
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parents[1]
ASSETS = ROOT / "assets"
LESSONS = ROOT / "lessons"
ICON = ASSETS / "icons" / "elocute.svg"
PACK_SUFFIX = ".elocute-lesson"


def home() -> Path:
    """The folder for everything that Elocute stores for its user."""
    return Path(os.environ.get("ELOCUTE_HOME") or platformdirs.user_data_dir("elocute", False))
