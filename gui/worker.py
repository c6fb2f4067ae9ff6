"""Work that must not hold up the window."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from engine.errors import ElocuteError

log = logging.getLogger(__name__)

Result = TypeVar("Result")


def _ignore(_: object) -> None:
    pass


class Worker(QObject):
    """One thread that does jobs in order, and answers on the window's thread."""

    _answered = Signal(object, object)
    _living: ClassVar[WeakSet["Worker"]] = WeakSet()

    def __init__(self) -> None:
        super().__init__()
        self._living.add(self)
        self._thread = ThreadPoolExecutor(1, "elocute")
        self.closing = False  # a long job may look at this
        self._answering = True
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

        if not self.closing:
            self._thread.submit(work)

    def close(self, finish_jobs: bool) -> None:
        """Jobs that are finished are also answered."""
        self.closing = True
        self._thread.shutdown(cancel_futures=not finish_jobs)
        if finish_jobs:
            QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)
        self._answering = False

    @classmethod
    def close_all(cls) -> None:
        for worker in list(cls._living):
            worker.close(finish_jobs=False)
        cls._living.clear()

    def _deliver(self, receiver: Callable[[object], None], answer: object) -> None:
        if self._answering:
            receiver(answer)
