"""The machine scores, for those who want them."""

from PySide6.QtWidgets import QGridLayout, QWidget

from engine.assessment import Assessment
from engine.wording import tr
from gui.layouts import empty
from gui.theme import MARGIN, SMALL
from gui.widgets import label

_COLUMNS = 3


class Details(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(0)
        self._grid.setHorizontalSpacing(MARGIN)

    def show_scores(self, result: Assessment | None) -> None:
        empty(self._grid)
        if not (result and (scores := result.scores) and (machine := result.machine) and result.pace):
            return
        figures = {
            tr("Total"): f"{scores.total:.0f}",
            tr("Accuracy"): f"{scores.accuracy:.0f}",
            tr("Fluency"): f"{scores.fluency:.0f}",
            tr("Prosody"): f"{scores.prosody:.0f}",
            tr("Completeness"): f"{scores.completeness:.0f}",
            tr("Exact grade"): f"{result.grade_expected:.2f}",
            tr("Log posterior"): f"{machine.posterior:.2f}",
            tr("Duration score"): f"{machine.duration:.2f}",
            tr("Sounds a second"): f"{machine.rate:.1f}",
            tr("Right words a minute"): f"{result.pace.words_correct_per_minute:.0f}",
            tr("Pauses"): str(len(result.pace.pauses)),
            tr("Model"): result.model,
        }
        for number, (name, figure) in enumerate(figures.items()):
            line, place = divmod(number, _COLUMNS)
            self._grid.addWidget(label(name, SMALL, "muted"), line, 2 * place)
            self._grid.addWidget(label(figure, SMALL, bold=True), line, 2 * place + 1)
