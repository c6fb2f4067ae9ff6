"""A lesson's picture, loaded at the size that is shown."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QLabel

from engine.wording import tr
from gui.worker import Worker

_BOX = QSize(190, 140)
_FORMATS = (b"png", b"jpeg", b"gif", b"bmp", b"webp")  # not SVG, which can name other files


def _load(path: Path, box: QSize) -> QImage:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.format().data() not in _FORMATS:
        return QImage()
    return reader.read().scaled(
        box, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


class Picture(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.hide()
        self.setAccessibleName(tr("Picture"))
        self._path: Path | None = None
        self._worker = Worker()

    def show_file(self, path: Path | None) -> None:
        ratio = self.devicePixelRatioF()

        def show(image: QImage) -> None:
            if path == self._path and not image.isNull():
                image.setDevicePixelRatio(ratio)
                self.setPixmap(QPixmap.fromImage(image))
                self.show()

        if path != self._path:
            self._path = path
            self.hide()
            if path:
                self._worker.run(lambda: _load(path, _BOX * ratio), show)
