"""Times each feature through each interface that users call. It needs Linux, and the model hub.

python -m tests.benchmarks.speed compact|full [api|commands|start|window]...
"""

import os
import subprocess
import sys
import tempfile
import time

from engine.install import WHISPER
from engine.voice.catalogue import catalogues, voice_download
from tests.conftest import published


def run(module, *arguments, cores=1, **variables):
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    subprocess.run(
        [sys.executable, "-m", f"tests.benchmarks.{module}", *arguments],
        check=True,
        env=os.environ | variables,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )


if __name__ == "__main__":
    model, *parts = sys.argv[1:]
    for part in parts or ["api", "commands", "start", "window"]:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["ELOCUTE_HOME"] = scratch
            for download in [WHISPER] * (model == "full") + [*map(voice_download, catalogues())] * (
                part == "api"
            ):
                list(download.install(published(download)))
            if part == "start":
                for name in ("The very first start", "Later starts"):
                    run(part, name, str(time.time()), NUMBA_CACHE_DIR=scratch)
            else:
                run(part, cores=2 if part == "commands" else 1)
