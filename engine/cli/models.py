"""`elocute model`."""

from argparse import Namespace

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from engine.errors import ElocuteError
from engine.install import COMPACT, FULL, WHISPER, installed_weights
from engine.voice.catalogue import catalogues, voice_download


def manage_models(options: Namespace) -> None:
    downloads = {FULL: WHISPER} | {f"voice-{accent}": voice_download(accent) for accent in catalogues()}

    def installed(name: str) -> bool:
        path = downloads[name].path
        return (
            installed_weights() is not None
            if name == FULL
            else path.exists() and downloads[name].matches(path)
        )

    if options.action == "list":
        print(f"{COMPACT:8} built in{'' if installed(FULL) else '; the default'}")
        for name, download in downloads.items():
            print(
                f"{name:8} installed in {download.path.parent}{'; the default' if name == FULL else ''}"
                if installed(name)
                else f"{name:8} not installed; `elocute model install {name}` downloads {download.size}"
            )
        return
    if (name := options.name) not in downloads:
        raise ElocuteError(f"There is no “{name}” to install. Choose from {', '.join(downloads)}.")
    download, title = downloads[name], "The full model" if name == FULL else "The voice"
    if installed(name):
        print(f"{title} is already installed.")
        return
    if not options.source:
        print(
            f"Downloading {download.size} of {download.publisher}. Ctrl+C stops; run this again to go on.",
            flush=True,
        )
    columns = BarColumn(), DownloadColumn(), TimeRemainingColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=download.length)
        for done in download.install(options.source):
            progress.update(task, completed=done)
    print(f"{title} is installed{', and is now the default' if name == FULL else ''}.")
