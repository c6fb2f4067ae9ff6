"""The offer of the full model, and its installation while practice goes on."""

import threading
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFrame, QHBoxLayout, QProgressBar

from engine.install import CHECKPOINT, DOWNLOAD_BYTES, DOWNLOAD_SIZE, PUBLISHER, install_full
from gui.theme import GAP, MARGIN
from gui.widgets import button, label
from gui.worker import Worker

OFFER = f"Get more accurate grades with the full model ({DOWNLOAD_SIZE})."


class ModelOffer(QFrame):
    installed = Signal()
    declined = Signal()
    _advanced = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.hide()
        self.setObjectName("card")
        self.message = label(OFFER)
        self.message.setWordWrap(True)
        self.progress = QProgressBar(maximum=DOWNLOAD_BYTES, textVisible=False)
        self.progress.setAccessibleName("Download")
        self.download = button("Download", self.install, f"Part of {PUBLISHER}, from huggingface.co")
        self.from_folder = button(
            "From a folder…", self._ask_for_folder, f"One that holds {PUBLISHER}'s {CHECKPOINT}"
        )
        self.not_now = button("Not now", self.declined.emit)
        self.cancel = button("Cancel", self._cancel)
        self._worker = Worker()  # its own, so that grading never waits for the network
        self._cancelled = threading.Event()
        self._advanced.connect(self.progress.setValue)
        row = QHBoxLayout(self)
        row.setContentsMargins(MARGIN, GAP, GAP, GAP)
        row.addWidget(self.message, 2)
        row.addWidget(self.progress, 1)
        for control in (self.download, self.from_folder, self.not_now, self.cancel):
            row.addWidget(control)
        self._show(OFFER, busy=False)

    def install(self, source: Path | None = None) -> None:
        cancelled = self._cancelled = threading.Event()

        def work() -> bool:
            with closing(install_full(source)) as steps:
                for done in steps:
                    if cancelled.is_set():
                        return False
                    self._advanced.emit(done)
            return True

        self._show("Getting the full model. You can go on practising.", busy=True)
        self._worker.run(
            work,
            lambda finished: self.installed.emit() if finished else None,
            lambda problem: None if cancelled.is_set() else self._show(problem, busy=False),
        )

    def stop(self) -> None:
        self._cancelled.set()
        self._worker.close(finish_jobs=False)

    def _cancel(self) -> None:
        self._cancelled.set()
        self._show("Stopped. A download goes on from where it was.", busy=False)

    def _ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, f"The folder that holds {CHECKPOINT}"):
            self.install(Path(folder))

    def _show(self, message: str, busy: bool) -> None:
        self.message.setText(message)
        for widget in (self.progress, self.cancel):
            widget.setVisible(busy)
        for widget in (self.download, self.from_folder, self.not_now):
            widget.setVisible(not busy)
