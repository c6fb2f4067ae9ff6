"""How a class did: learners by exercises, what was hardest, and any take one click away."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QProgressBar, QWidget

from engine.advice import graded_by
from engine.assessment import LEVELS
from engine.classroom.exports import export_csv, export_html, export_textgrids
from engine.classroom.gradebook import Gradebook
from engine.classroom.summary import Cell, Learner, Summary
from engine.wording import tr
from gui.dialogs import ask_where_to_save
from gui.layouts import Card, column, row, scrolling
from gui.models.classroom import Classroom
from gui.models.coach import Coach
from gui.table import Entry, Table
from gui.teach.take_review import TakeReview
from gui.theme import SMALL
from gui.widgets import Button, Choice, chooser, label, show_text

_OWN_COLUMNS = 4  # before the exercises


class ClassView(QWidget):
    def __init__(self, classroom: Classroom, coach: Coach) -> None:
        super().__init__()
        self._classroom, self._shelf = classroom, coach.shelf
        self._chosen: tuple[str, int] | None = None  # a learner and an exercise
        self._strictness: int | None = None
        self._offered = self._shelf.lessons
        self.open = Button(tr("Open a folder…"), self._ask_for_folder)
        self.lessons = Choice(tr("Lesson"), tr("Choose the lesson"), shrinks=True)
        self.lessons.activated.connect(lambda _: self._grade_again())
        self.names = Button(tr("Class list…"), self._ask_for_names)
        exports = QMenu(self)
        exports.addAction(tr("Spreadsheet (CSV)…"), partial(self._ask_to_export, ".csv"))
        exports.addAction(tr("Report (HTML)…"), partial(self._ask_to_export, ".html"))
        exports.addAction(tr("Praat TextGrids…"), self._ask_for_textgrids)
        self.export = Button(tr("Export"), lambda: None)
        self.export.setMenu(exports)
        shown = {"best": tr("Best grade"), "latest": tr("Latest grade"), "attempts": tr("Attempts")}
        self.shown = chooser(tr("Show"), shown, lambda _: self._refresh())
        levels = {str(level): tr("Strictness {0}").format(level) for level in range(1, LEVELS + 1)}
        self.strictness = chooser(tr("Strictness"), levels, self._set_strictness)
        self.progress, self.cancel = (
            QProgressBar(textVisible=False),
            Button(tr("Cancel"), classroom.stop, size=SMALL),
        )
        self.progress.setAccessibleName(tr("Grading"))
        self.status = label(wrap=True)
        self.table, self.review = (
            Table(tr("Learners by exercises")),
            TakeReview(classroom, coach.practice.sound),
        )
        self.findings = label(size=SMALL, wrap=True)
        key = label(
            tr("✓ passed   ✗ wrong, or no grade   ✎ overruled   * from a file   ! needs help"),
            SMALL,
            "muted",
            wrap=True,
        )
        self._results = Card(column(row(self.shown, self.strictness, (key, 1)), self.table, gap=2))
        self.files = Choice(tr("A file whose owner is unclear"), shrinks=True)
        self.owners = Choice(tr("Whose is it?"), tr("Whose is it?"))
        self.owners.textActivated.connect(lambda name: classroom.set_owner(self.files.currentText(), name))
        self._findings = Card(
            column(scrolling(column(self.findings, None)), row((self.files, 1), self.owners), gap=2)
        )
        toolbar = row(self.open, (self.lessons, 1), self.names, self.export, gap=6)
        self._rest = QWidget()
        self.setLayout(
            column(
                toolbar,
                self.status,
                row((self.progress, 1), self.cancel),
                (self._results, 5),
                (self._findings, 4),
                (self.review, 4),
                (self._rest, 1),
            )
        )
        self.setFocusProxy(self.open)
        self.review.back.clicked.connect(self._close_review)
        self.table.chosen.connect(self._choose)
        classroom.changed.connect(self._refresh)
        classroom.advanced.connect(self._advance)
        self._refresh()

    def _refresh(self) -> None:
        classroom, book, summary = self._classroom, self._classroom.book, self._classroom.summary
        for widget in (self.progress, self.cancel):
            widget.setVisible(classroom.busy)
        self._results.setVisible(bool(book))
        self._rest.setVisible(not book)
        for button in (self.names, self.export):
            button.setEnabled(bool(book))
        self.open.set_primary(not classroom.folder)
        self.lessons.setEnabled(bool(classroom.folder))
        invitation = tr(
            "Put your learners' hand-ins, or recordings with their names, in one folder, and open it."
        )
        if book:
            notes = tr("Files to look at, listed under the table: {0}").format(len(book.troubles))
            notes = notes if book.graded else tr("Nothing here could be graded. Is this the right lesson?")
            show_text(self.status, notes if book.troubles else "", "borderline")
        else:
            show_text(
                self.status, tr("Grading every take with the same model…") if classroom.busy else invitation
            )
        if not classroom.busy:
            self._offered = self._shelf.lessons
            self.lessons.clear()
            self.lessons.addItems([file.lesson.title for file in self._offered])
            self.lessons.setCurrentIndex(self.lessons.findText(book.file.lesson.title) if book else -1)
        if book and summary:
            self.strictness.setCurrentIndex(book.strictness - 1)
            self._show_table(book, summary)
            self.findings.setText(_findings(book, summary))
            doubtful = book.doubtful_files if book.markbook.names else []
            for box, items in ((self.files, doubtful), (self.owners, book.markbook.names)):
                box.clear()
                box.addItems(items)
                box.setVisible(bool(doubtful))
        self._show_takes(afresh=False)

    def _show_table(self, book: Gradebook, summary: Summary) -> None:
        exercises, shown = book.file.lesson.exercises, self.shown.currentData()
        headings = [Entry(tr("Learner")), Entry(tr("Mean")), Entry(tr("Passed"))]
        headings += [Entry(tr("Words/min"), tip=tr("Words correct a minute"))]
        headings += [Entry(str(number), tip=each.name) for number, each in enumerate(exercises, start=1)]
        rows = [
            [*_figures(learner), *(_entry(cell, shown) for cell in learner.cells)]
            for learner in summary.learners
        ]
        rows += [
            [Entry(name, "muted"), Entry(state, "muted"), *[Entry("")] * (len(headings) - 2)]
            for names, state in ((summary.unusable, tr("see below")), (summary.missing, tr("missing")))
            for name in names
        ]
        self.table.show_rows(headings, len(rows), rows.__getitem__)

    def _choose(self, line: int, place: int) -> None:
        if (summary := self._classroom.summary) and line < len(summary.learners) and place >= _OWN_COLUMNS:
            self._chosen = (summary.learners[line].name, place - _OWN_COLUMNS)
            self._show_takes(afresh=True)

    def _show_takes(self, afresh: bool) -> None:
        book, chosen = self._classroom.book, self._chosen
        takes = (
            [take for take in book.takes if (take.learner, take.graded.exercise) == chosen] if book else []
        )
        self.review.show_takes(takes, afresh)
        self._findings.setVisible(bool(book) and not takes)

    def _close_review(self) -> None:
        self._chosen = None
        self._show_takes(afresh=False)

    def _advance(self, done: int, total: int) -> None:
        self.progress.setMaximum(total)
        self.progress.setValue(done)

    def _set_strictness(self, level: str) -> None:
        self._strictness = int(level)
        self._grade_again()

    def _grade_again(self) -> None:
        if (folder := self._classroom.folder) and (number := self.lessons.currentIndex()) >= 0:
            self._classroom.open(folder, self._offered[number], self._strictness)

    def _ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("The folder of the class's work")):
            self._classroom.open(Path(folder), None, self._strictness)

    def _ask_for_names(self) -> None:
        if book := self._classroom.book:
            names = "\n".join(book.markbook.names)
            pasted, agreed = QInputDialog.getMultiLineText(
                self, tr("Class list"), tr("Paste the names, one a line"), names
            )
            if agreed:
                self._classroom.set_names(pasted)

    def _ask_to_export(self, suffix: str) -> None:
        if (book := self._classroom.book) and (
            path := ask_where_to_save(self, book.file.lesson.title, suffix)
        ):
            self._classroom.export(export_csv if suffix == ".csv" else export_html, path)

    def _ask_for_textgrids(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("A folder for the TextGrids and their sound")):
            self._classroom.export(export_textgrids, Path(folder))


def _figures(learner: Learner) -> list[Entry]:
    name = learner.name if learner.listed else tr("{0} (not on the list)").format(learner.name)
    return [
        Entry(f"{name} !" if learner.needs_help else name, "bad" if learner.needs_help else ""),
        Entry(f"{learner.mean:.1f}" if learner.mean else "–"),
        Entry(f"{learner.passed}/{len(learner.cells)}"),
        Entry(f"{learner.words_a_minute:.0f}" if learner.words_a_minute else "–"),
    ]


def _entry(cell: Cell | None, shown: str) -> Entry:
    if not cell:
        return Entry("–", "muted")
    best, latest, attempts = cell.best or "✗", cell.latest or "✗", len(cell.takes)
    text = {"best": cell.sign, "latest": str(latest), "attempts": str(attempts)}[shown]
    return Entry(text, cell.tone, tr("Best {0}, latest {1}, attempts {2}").format(best, latest, attempts))


def _findings(book: Gradebook, summary: Summary) -> str:
    lines = summary.findings
    lines += [f"⚠ {name}: {cause}" for name, cause in book.troubles]
    return "\n".join([*lines, graded_by(book.model, book.estimated)])
