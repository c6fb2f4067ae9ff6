"""`elocute model`."""

from argparse import Namespace

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from engine.install import (
    COMPACT,
    DOWNLOAD_BYTES,
    DOWNLOAD_SIZE,
    FULL,
    PUBLISHER,
    install_full,
    installed_weights,
    weights_path,
)


def manage_models(options: Namespace) -> None:
    installed = installed_weights() is not None
    if options.action == "list":
        print(f"{COMPACT:8} built in{'' if installed else '; the default'}")
        print(
            f"{FULL:8} installed in {weights_path().parent}; the default"
            if installed
            else f"{FULL:8} not installed; `elocute model install {FULL}` downloads {DOWNLOAD_SIZE}"
        )
    elif installed:
        print("The full model is already installed.")
    else:
        if not options.source:
            print(
                f"Downloading {DOWNLOAD_SIZE} of {PUBLISHER}. Ctrl+C stops; run this again to go on.",
                flush=True,
            )
        columns = BarColumn(), DownloadColumn(), TimeRemainingColumn()
        console = Console(stderr=True)
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task("", total=DOWNLOAD_BYTES)
            for done in install_full(options.source):
                progress.update(task, completed=done)
        print("The full model is installed, and is now the default.")
