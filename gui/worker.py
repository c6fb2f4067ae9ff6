"""Work that must not hold up the window."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from engine.errors import ElocuteError

log = logging.getLogger(__name__)

Result = TypeVar("Result")


def _ignore(_: object) -> None:
    pass


class Worker(QObject):
    """One thread that does jobs in order, and answers on the window's thread."""

    _answered = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(1, "elocute")
        self._open = True
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], None] = _ignore,
        failed: Callable[[str], None] = _ignore,
    ) -> None:
        def work() -> None:
            try:
                self._answered.emit(done, job())
            except ElocuteError as error:
                self._answered.emit(failed, str(error))
            except Exception as error:  # a fault of ours must not leave the window waiting for ever
                log.exception("A background job failed")
                self._answered.emit(failed, f"Something went wrong inside Elocute: {error!r}")

        if self._open:
            self._thread.submit(work)

    def close(self, finish_jobs: bool) -> None:
        self._open = False
        self._thread.shutdown(cancel_futures=not finish_jobs)

    def _deliver(self, receiver: Callable[[object], None], answer: object) -> None:
        if self._open:
            receiver(answer)
