"""Questions that the views ask in a window of their own."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engine.saving import file_name
from engine.wording import tr


def documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def ask_where_to_save(parent: QWidget, name: str, suffix: str) -> Path | None:
    dialog = QFileDialog(parent, tr("Save"), str(documents()), filter=f"*{suffix}", defaultSuffix=suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(file_name(name) + suffix)
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


def confirm(parent: QWidget, question: str, yes: str, action: Callable[[], object]) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Elocute", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.addButton(yes, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.open()
