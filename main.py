"""Opens the window, or runs a command."""

import sys

from engine.cli.commands import run


def main() -> int:
    if len(sys.argv) > 1:
        return run(sys.argv[1:])
    from gui.application import run_window  # commands must start without Qt

    return run_window()


if __name__ == "__main__":
    sys.exit(main())
