"""The settings, saved soon after each change."""

from PySide6.QtCore import QObject, QTimer, Signal

from engine.errors import ElocuteError
from engine.settings import Settings


class Preferences(QObject):
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings.load()
        self._saving = QTimer(self, singleShot=True, interval=400)
        self._saving.timeout.connect(self._save)

    def change(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self.settings, name, value)
        self._saving.start()

    def close(self) -> None:
        if self._saving.isActive():
            self._save()

    def _save(self) -> None:
        self._saving.stop()
        try:
            self.settings.save()
        except ElocuteError as error:
            self.failed.emit(str(error))
