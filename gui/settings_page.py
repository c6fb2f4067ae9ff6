"""The learner's own settings and data, and those of the computer."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from engine.diagnostics import diagnostics
from engine.history.archive import SUFFIX, export_takes, import_takes, open_archive
from engine.history.profiles import hash_pin
from engine.history.takes import History
from engine.install import COMPACT
from engine.wording import tr
from gui.dialogs import ask_where_to_save, confirm
from gui.layouts import Card, Rows, column, form, row, scrolling
from gui.meter import Meter, MicrophoneChooser
from gui.models.coach import Coach
from gui.models.preferences import Preferences
from gui.pin_setter import PinSetter
from gui.styling import apply_theme
from gui.theme import LARGE
from gui.welcome.first_run import accent_names
from gui.widgets import Button, chooser, label


class SettingsPage(QWidget):
    told = Signal(str)
    deleted = Signal()
    model_wanted = Signal()

    def __init__(self, coach: Coach, preferences: Preferences) -> None:
        super().__init__()
        self._journal, self._practice, self._preferences = coach.journal, coach.practice, preferences
        self.accent = chooser(
            tr("Language to learn"), accent_names(), lambda code: self._journal.change_profile(accent=code)
        )
        self.pin = PinSetter(lambda pin: self._journal.change_profile(pin=hash_pin(pin)))
        self.delete = Button(tr("Delete everything…"), self._ask_to_delete)
        takes = row(
            Button(tr("Export…"), self._ask_to_export),
            Button(tr("Import…"), self._ask_to_import),
            self.delete,
            None,
        )
        own: Rows = {tr("Language to learn"): self.accent, tr("PIN"): self.pin, tr("Your takes"): takes}
        self._name = label(size=LARGE, bold=True)
        self._own = Card(column(self._name, form(own)))

        themes = {"system": tr("Like the computer"), "light": tr("Light"), "dark": tr("Dark")}
        sizes = {"normal": tr("Normal"), "large": tr("Large"), "largest": tr("Largest")}
        self.theme = chooser(tr("Colours"), themes, lambda theme: self._restyle(theme=theme))
        self.text_size = chooser(tr("Text size"), sizes, lambda size: self._restyle(text_size=size))
        self.theme.setCurrentIndex(self.theme.findData(preferences.settings.theme))
        self.text_size.setCurrentIndex(self.text_size.findData(preferences.settings.text_size))
        self.microphones = MicrophoneChooser(coach.practice.sound)
        self._model, self.get_model = label(), Button(tr("Get the full model…"), self.model_wanted.emit)
        self.diagnostics = Button(
            tr("Copy diagnostics"), self._copy_diagnostics, tr("It holds no recordings")
        )
        shared: Rows = {
            tr("Microphone"): column(self.microphones, Meter(coach.practice)),
            tr("Colours"): self.theme,
            tr("Text size"): self.text_size,
            tr("Grading model"): row(self._model, self.get_model, None),
            tr("For help"): row(self.diagnostics, None),
        }
        keys = tr(
            "Space: record or stop.  L: listen.  S: listen slowly.  Y: hear yourself.  N: next.\n"
            "C: compare a mistake with the model.  P: practise it.  1 to 9: pick a choice.  Esc: cancel.\n"
            "Ctrl+1 to Ctrl+4: change page.  Tab, the arrow keys and Enter reach everything else."
        )
        computer = Card(column(label(tr("This computer"), LARGE, bold=True), form(shared)))
        keyboard = Card(column(label(tr("Keys"), LARGE, bold=True), label(keys, name="muted", wrap=True)))
        self.setLayout(column(scrolling(column(self._own, computer, keyboard, None), 12)))
        self.setFocusProxy(self.microphones)
        self._journal.learner_changed.connect(self._refresh)
        self._practice.changed.connect(self._refresh)

    def export_to(self, path: Path) -> None:
        done = tr("Takes saved in {1}: {0}.")
        self._journal.run(
            partial(export_takes, path=path), lambda count: self.told.emit(done.format(count, path))
        )

    def import_from(self, path: Path) -> None:
        def owner(_: History) -> str:
            with open_archive(path) as archive:
                return archive.cover.name

        def imported(count: int) -> None:
            self.told.emit(tr("New takes added: {0}.").format(count))
            self._journal.refresh()

        def ask(name: str) -> None:
            question = tr("These takes are by {0}. Add them to your own history?").format(name[:60])
            confirm(
                self,
                question,
                tr("Add them"),
                lambda: self._journal.run(partial(import_takes, path=path), imported),
            )

        self._journal.run(owner, ask)

    def _refresh(self) -> None:
        self._own.setVisible(bool(learner := self._journal.learner))
        if learner:
            self._name.setText(learner.name)
            self.pin.show_state(bool(learner.pin))
            self.accent.setCurrentIndex(self.accent.findData(learner.accent))
        self._model.setText(tr("Compact") if self._practice.model == COMPACT else tr("Full"))
        self.get_model.setVisible(self._practice.model == COMPACT)

    def _restyle(self, **fields: str) -> None:
        self._preferences.change(**fields)
        apply_theme(self._preferences.settings)

    def _copy_diagnostics(self) -> None:
        practice = self._practice
        facts: dict[str, object] = {
            "model": practice.model,
            "microphone": practice.sound.microphone or practice.sound.problem,
        }
        QApplication.clipboard().setText(
            diagnostics(facts | {"gain": practice.gain, "strictness": practice.strictness})
        )
        self.told.emit(tr("Copied. Paste it into your message."))

    def _ask_to_export(self) -> None:
        if (learner := self._journal.learner) and (path := ask_where_to_save(self, learner.name, SUFFIX)):
            self.export_to(path)

    def _ask_to_import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Import takes"), filter=f"Elocute (*{SUFFIX})")[0]:
            self.import_from(Path(name))

    def _ask_to_delete(self) -> None:
        if learner := self._journal.learner:
            question = tr(
                "Delete the profile of {0}, with every recording and result? This cannot be undone."
            )
            confirm(
                self,
                question.format(learner.name),
                tr("Delete"),
                lambda: self._journal.delete(learner, self.deleted.emit),
            )
