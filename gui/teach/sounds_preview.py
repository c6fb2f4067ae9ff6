"""The IPA of the text that is being typed, and what is wrong with the exercise."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.course.rules import Problem, Where
from engine.errors import ElocuteError
from engine.text.language import Language, language_of
from engine.text.phones import Pronunciation
from engine.text.pins import repinned
from engine.text.script import Script
from engine.wording import tr
from gui.layouts import column
from gui.models.coach import Coach
from gui.models.editing import Editing
from gui.practice.cells import Cell, cells_of
from gui.practice.sentence_view import SentenceView
from gui.teach.pronunciation import PronunciationDialog
from gui.theme import SMALL
from gui.widgets import label, show_text

_MOST_PROBLEMS = 3


class SoundsPreview(QWidget):
    def __init__(self, editing: Editing, coach: Coach) -> None:
        super().__init__()
        self._editing, self._coach = editing, coach
        self._where: Where | None = None
        self._read: tuple[Script, Language] | None = None
        self.dialog: PronunciationDialog | None = None
        self.sentence, self.problems = SentenceView(large=False), label(size=SMALL, name="notice", wrap=True)
        self._hint = label(tr("Click a word to change how it is said."), SMALL, "muted")
        self.setLayout(column(self.problems, self._hint, self.sentence, None, gap=2))
        self.sentence.word_chosen.connect(self._choose)
        editing.edited.connect(self._refresh)

    def follow(self, where: Where | None) -> None:
        self._where = where
        self._refresh()

    def _refresh(self) -> None:
        editing, where = self._editing, self._where
        editing.find_problems(self._show_problems)
        lesson, text = editing.draft.lesson, ""
        with suppress(IndexError):  # the form that it was in is about to be built again
            text = editing.draft.at(where) if where else ""

        def read() -> tuple[Script, Language] | None:
            with suppress(ElocuteError):  # the problems name the cause
                language = language_of(lesson.accent_for(self._coach.accent))
                return language.read(lesson.pinned(text)), language
            return None

        editing.run(read, self._show_sounds)

    def _show_sounds(self, read: tuple[Script, Language] | None) -> None:
        self._read = read
        self.sentence.show_cells(cells_of(read[0], None, read[1]) if read else [], read[1] if read else None)
        for part in (self._hint, self.sentence):
            part.setVisible(bool(read))

    def _show_problems(self, problems: list[Problem]) -> None:
        worst_first = sorted(problems, key=lambda problem: problem.warning)[:_MOST_PROBLEMS]
        tone = "borderline" if all(problem.warning for problem in problems) else "bad"
        show_text(self.problems, "\n".join(problem.message for problem in worst_first), tone)

    def _choose(self, cell: Cell) -> None:
        if not (self._read and (where := self._where) and (span := cell.span)):
            return
        script, language = self._read
        written, token = script.written[slice(*span)], next(t for t in script.tokens if t.span == span)
        said = tuple(phone for word in token.readings[0] for phone in word.pronunciations[0])
        variants: tuple[Pronunciation, ...] = (said,)
        with suppress(ElocuteError):
            if len(words := language.read(written).words) == 1:
                variants = words[0].pronunciations

        def use(chosen: Pronunciation, everywhere: bool) -> None:
            draft = self._editing.draft
            own = {
                w: phones for w, phones in draft.lesson.words.items() if w.casefold() != written.casefold()
            }
            everywhere &= written.replace("'", "").replace("’", "").isalnum()  # as the lesson's words must be
            if everywhere or not chosen:
                draft = draft.changed(("words",), own | ({written: " ".join(chosen)} if chosen else {}))
            text = repinned(language.read(draft.at(where)), span, () if everywhere else chosen)
            self._editing.adopt(draft.changed(where, text), self._editing.current)

        self.dialog = PronunciationDialog(self, written, said, variants, language, self._coach.narrator, use)
        self.dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.dialog.open()
