"""The learner's level, sounds and earlier takes."""

from functools import lru_cache

from PySide6.QtCore import QDate, QDateTime, QLocale
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from engine.coaching.mastery import weakest_first
from engine.coaching.overview import Overview, empty_overview
from engine.history.records import TakeRow
from engine.wording import tr
from gui.layouts import Card, column, row, scrolling
from gui.models.coach import Coach
from gui.progress.level_plot import LevelPlot
from gui.progress.sound_chart import SoundChart
from gui.table import Entry, Table
from gui.theme import LARGE, MARGIN, SENTENCE, SMALL, grade_tone
from gui.widgets import Button, label


class ProgressPage(QWidget):
    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self._coach, self._journal = coach, coach.journal
        self.overview: Overview | None = None
        self.heading = label(tr("Your level"), LARGE, bold=True)
        self.level, self.basis = label(size=SENTENCE, bold=True), label(size=SMALL, name="muted", wrap=True)
        self.plot, self.chart, self.takes = LevelPlot(), SoundChart(), Table(tr("Your takes"))
        self.review = Button(tr("Practise my weak sounds"), self._review).set_primary()
        self.due = label(size=SMALL, name="muted", wrap=True)
        self.takes.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.takes.setMinimumHeight(130)
        figures = column(self.heading, self.level, self.basis, None, self.review, self.due, gap=2)
        takes = Card(column(label(tr("Your takes"), LARGE, bold=True), self.takes, gap=0))
        cards = column(Card(row((figures, 2), (self.plot, 5), gap=MARGIN)), self.chart, (takes, 1))
        self.setLayout(column(scrolling(cards, 12)))
        self.setFocusProxy(self.review)
        self.takes.chosen.connect(self._reopen)
        self.chart.practise.connect(lambda record: coach.review([record]))
        self._journal.history_changed.connect(self._load)
        self._journal.learner_changed.connect(self._forget)

    def showEvent(self, _: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if self.isVisible():
            self._journal.survey(self._coach.accent, self._show)

    def _forget(self) -> None:
        """So that the next learner never sees it."""
        if self.overview:
            self._show(empty_overview(self.overview.language))

    def _show(self, overview: Overview) -> None:
        self.overview = overview
        self.heading.setText(tr("Your level in {0}").format(tr(overview.language.name)))
        self.plot.show_curves(overview.levels)
        self.chart.show_sounds(overview)
        self.level.setText("–")
        waiting = tr("Read a few whole sentences, and it will appear.")
        self.basis.setText(waiting if self._journal.learner else tr("A guest's takes are not kept."))
        for curve in list(overview.levels.values())[-1:]:
            self.level.setText(f"{curve[-1].value:.1f} ± {curve[-1].margin:.1f}")
            basis = tr("Out of 6, from your latest sentences ({0}). Speed does not count.")
            self.basis.setText(
                basis.format(curve[-1].sentences) + f" {tr('An estimate')}." * overview.language.estimated
            )
        self._show_review(overview)
        headings = [Entry(text) for text in (tr("When"), tr("Grade"), tr("Text"), tr("Lesson"))]
        self.takes.show_rows(
            headings, len(overview.takes), lru_cache(100)(lambda n: _entries(overview.takes[-1 - n]))
        )
        self.takes.horizontalHeader().setMaximumSectionSize(2000)
        self.takes.horizontalHeader().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)

    def _show_review(self, overview: Overview) -> None:
        self.review.setEnabled(bool(overview.due or weakest_first(overview.sounds)))
        if overview.due:
            sounds = overview.language.ipa("", tuple(record.phone for record in overview.due))
            self.due.setText(tr("For today: {0}").format("  ".join(sounds)))
        elif day := overview.next_review:
            when = QLocale().toString(QDate(day.year, day.month, day.day), "d MMMM")
            self.due.setText(tr("Next review: {0}").format(when))
        else:
            self.due.setText(tr("No weak sounds so far."))

    def _review(self) -> None:
        if overview := self.overview:
            self._coach.review(overview.due or weakest_first(overview.sounds))

    def _reopen(self, number: int) -> None:
        if self.overview:
            self._coach.reopen(self.overview.takes[-1 - number].id)


def _entries(take: TakeRow) -> list[Entry]:
    when = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(take.time)), "d MMM yyyy, HH:mm")
    wrong = take.right is not None and not take.right
    grade = Entry(f"{take.grade or '–'}{' ✗' * wrong}", "bad" if wrong else grade_tone(take.grade))
    return [Entry(when, "muted"), grade, Entry(" ".join(take.text.split())), Entry(take.lesson[:30], "muted")]
