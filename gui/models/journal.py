"""Who is practising, and their history. The disk is touched only on a worker."""

import time
from collections import deque
from collections.abc import Callable
from datetime import date
from typing import TypeVar

import msgspec
from PySide6.QtCore import QObject, Signal

from engine.audio.files import encode_audio
from engine.audio.units import Samples
from engine.coaching.overview import Overview, empty_overview, overview
from engine.errors import ElocuteError
from engine.history.profiles import delete_profile, list_profiles, save_profile
from engine.history.records import Profile, SavedTake, Standing
from engine.history.takes import History
from engine.text.language import language_of
from engine.wording import tr
from gui.worker import Worker

Result = TypeVar("Result")
_DRAWING = 0.04  # seconds in which the grade is drawn first, on a computer with one core


class Journal(QObject):
    profiles_changed = Signal()
    learner_changed = Signal()
    history_changed = Signal()
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.profiles: list[Profile] = []
        self.learner: Profile | None = None  # None for a guest, of whom nothing is kept
        self.standings: dict[tuple[str, str], Standing] = {}
        self._unsaved: deque[tuple[History, SavedTake, bytes]] = deque()  # the worker's alone
        self._worker = Worker()

    def load_profiles(self) -> None:
        def show(profiles: list[Profile]) -> None:
            self.profiles = profiles
            self.profiles_changed.emit()

        def fail(problem: str) -> None:
            show([])
            self.failed.emit(problem)

        self._worker.run(list_profiles, show, fail)

    def sign_in(self, learner: Profile | None) -> None:
        self.learner, self.standings = learner, {}
        self.learner_changed.emit()
        self.refresh()

    def add_profile(self, profile: Profile, done: Callable[[Profile], None]) -> None:
        self._worker.run(lambda: save_profile(profile), done, self.failed.emit)

    def change_profile(self, **fields: str) -> None:
        def adopt(saved: Profile) -> None:
            if self.learner and self.learner.id == saved.id:
                self.learner = saved
                self.learner_changed.emit()

        if self.learner:
            self.add_profile(msgspec.structs.replace(self.learner, **fields), adopt)

    def delete(self, profile: Profile, done: Callable[[], None]) -> None:
        def work() -> None:
            delete_profile(profile)
            self._unsaved = deque(entry for entry in self._unsaved if entry[0].profile.id != profile.id)

        self._worker.run(work, lambda _: done(), self.failed.emit)

    def keep(self, take: SavedTake, samples: Samples) -> None:
        """A take that cannot be saved waits in memory, and is tried again with the next."""

        def work(history: History) -> None:
            time.sleep(_DRAWING)
            self._unsaved.append((history, take, encode_audio(samples)))
            self._save_waiting()

        self.run(work, lambda _: self.refresh())

    def amend(self, take: SavedTake) -> None:
        def work(history: History) -> None:
            self._unsaved = deque(
                (h, take if old.id == take.id else old, audio) for h, old, audio in self._unsaved
            )
            history.amend(take)

        self.run(work, lambda _: self.refresh())

    def refresh(self) -> None:
        def show(standings: dict[tuple[str, str], Standing]) -> None:
            self.standings = standings
            self.history_changed.emit()

        self.run(History.standings, show) if self.learner else show({})

    def survey(self, accent: str, done: Callable[[Overview], None]) -> None:
        if not self.learner:
            self._worker.run(lambda: empty_overview(language_of(accent)), done)
        self.run(lambda history: overview(history, language_of(accent), date.today()), done)

    def run(self, job: Callable[[History], Result], done: Callable[[Result], None]) -> None:
        """Nothing happens for a guest, and no answer reaches the next learner."""
        if learner := self.learner:
            self._worker.run(
                lambda: job(History(learner)),
                lambda result: done(result) if self.learner and self.learner.id == learner.id else None,
                self.failed.emit,
            )

    def close(self) -> None:
        self._worker.run(self._save_waiting)
        self._worker.close(finish_jobs=True)

    def _save_waiting(self) -> None:
        while self._unsaved:
            history, take, audio = self._unsaved[0]
            try:
                history.add([(take, audio)])
            except ElocuteError as error:
                message = tr(
                    "{0} This take is not saved yet. Elocute tries again after each take, and as it closes."
                )
                raise ElocuteError(message.format(error)) from error
            self._unsaved.popleft()
