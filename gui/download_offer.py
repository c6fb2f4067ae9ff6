"""The offer of a download, and its installation while practice goes on."""

import threading
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QProgressBar

from engine.downloads import Download
from engine.wording import tr
from gui.layouts import Card, column, row
from gui.theme import SMALL
from gui.widgets import Button, label
from gui.worker import Worker


class DownloadOffer(Card):
    installed = Signal()
    declined = Signal()
    _advanced = Signal(int)

    def __init__(self, wanted: Download, offer: str) -> None:
        super().__init__()
        self.hide()
        self.busy = False
        self._wanted, self._offer = wanted, offer.format(size=wanted.size)
        self.message = label(wrap=True)
        self.progress = QProgressBar(maximum=wanted.length, textVisible=False)
        self.progress.setAccessibleName(tr("Download"))
        source = tr("{0}, from huggingface.co").format(wanted.publisher)
        self.download = Button(tr("Download"), self.install, source, SMALL)
        copy = tr("One that holds {0}").format(wanted.file_name)
        self.from_folder = Button(tr("From a folder…"), self._ask_for_folder, copy, SMALL)
        self.not_now = Button(tr("Not now"), self.declined.emit, size=SMALL)
        self.cancel = Button(tr("Cancel"), self._cancel, size=SMALL)
        self._worker = Worker()  # its own, so that grading never waits for the network
        self._cancelled = threading.Event()
        self._advanced.connect(self.progress.setValue)
        self.fill(
            row(
                (column(self.message, self.progress, gap=2), 1),
                self.download,
                self.from_folder,
                self.not_now,
                self.cancel,
            )
        )
        self._show(self._offer, busy=False)

    def install(self, source: Path | None = None) -> None:
        cancelled = self._cancelled = threading.Event()

        def work() -> bool:
            with closing(self._wanted.install(source)) as steps:
                for done in steps:
                    if cancelled.is_set():
                        return False
                    self._advanced.emit(done)
            return True

        def finished(whole: bool) -> None:
            if whole:
                self._show(self._offer, busy=False)
                self.installed.emit()

        self._show(tr("Downloading. You can go on practising."), busy=True)
        self._worker.run(
            work, finished, lambda problem: None if cancelled.is_set() else self._show(problem, busy=False)
        )

    def stop(self) -> None:
        self._cancelled.set()
        self._worker.close(finish_jobs=False)

    def _cancel(self) -> None:
        self._cancelled.set()
        self._show(tr("Stopped. A download goes on from where it was."), busy=False)

    def _ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self, tr("The folder that holds {0}").format(self._wanted.file_name)
        ):
            self.install(Path(folder))

    def _show(self, message: str, busy: bool) -> None:
        self.busy = busy
        self.message.setText(message)
        for widget in (self.progress, self.cancel):
            widget.setVisible(busy)
        for widget in (self.download, self.from_folder, self.not_now):
            widget.setVisible(not busy)
