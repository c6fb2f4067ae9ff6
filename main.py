"""Opens the window, or runs a command."""

import sys
from pathlib import Path

from engine.cli.commands import run
from engine.paths import PACK_SUFFIX


def main() -> int:
    pack = Path(sys.argv[1]) if len(sys.argv) == 2 and sys.argv[1].lower().endswith(PACK_SUFFIX) else None
    if len(sys.argv) > 1 and not pack:
        return run(sys.argv[1:])
    from gui.application import run_window  # commands must start without Qt

    return run_window(pack)


if __name__ == "__main__":
    import multiprocessing

    multiprocessing.freeze_support()  # a portable build starts its grading processes through here
    sys.exit(main())
