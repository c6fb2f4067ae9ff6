"""Builds one folder that runs without Python, admin rights or a network: `python .ci/portable.py OUT`.

Run it on the kind of system that it is for, with the extra `portable` installed.
"""

import os
import pkgutil
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__

from engine.install import WHISPER
from engine.paths import ROOT
from engine.voice.catalogue import catalogues, voice_download

# On Linux, sounddevice asks the system for PortAudio and would not find the copy beside it.
_FIND_PORTAUDIO = """
import ctypes.util, glob, sys
bundled, find = glob.glob(glob.escape(sys._MEIPASS) + "/libportaudio.so*"), ctypes.util.find_library
ctypes.util.find_library = lambda name: bundled[0] if bundled and name == "portaudio" else find(name)
"""
_ONLY_FOR_TRAINING = (
    "torch",
    "onnx",
    "sklearn",
    "scipy",
    "matplotlib",
    "engine.training",
    "engine.evaluation",
)


def build(out: Path, work: Path) -> Path:
    os.environ["ELOCUTE_HOME"] = str(work)
    for download in (WHISPER, *map(voice_download, catalogues())):
        print("Fetching", download.file_name, flush=True)
        list(download.install())
    (hook := work / "find_portaudio.py").write_text(_FIND_PORTAUDIO, encoding="utf-8")
    data = {
        ROOT / "assets": "assets",
        ROOT / "lessons": "lessons",
        ROOT / "engine" / "classroom" / "report.html": "engine/classroom",
        work / "models": "models",
    }
    # Libraries that mypyc compiled import these from C, where PyInstaller cannot see it.
    compiled = [module.name for module in pkgutil.iter_modules() if module.name.endswith("__mypyc")]
    PyInstaller.__main__.run(
        [
            str(ROOT / "main.py"),
            *(
                "--name=elocute",
                "--noconfirm",
                f"--distpath={out}",
                f"--workpath={work}",
                f"--specpath={work}",
            ),
            *("--recursive-copy-metadata=elocute", "--collect-data=anyascii", f"--runtime-hook={hook}"),
            *["--hide-console=hide-early"] * (sys.platform == "win32"),
            *(f"--add-data={source}{os.pathsep}{target}" for source, target in data.items()),
            *(f"--hidden-import={name}" for name in compiled),
            *(f"--exclude-module={name}" for name in _ONLY_FOR_TRAINING),
        ]
    )
    for name in ("LICENSE", "NOTICES.md"):
        shutil.copy(ROOT / name, out / "elocute")
    shutil.copytree(ROOT / "docs", out / "elocute" / "docs")
    return out / "elocute"


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(build(Path(sys.argv[1]).resolve(), Path(scratch)))
