"""The editor's form for the lesson's details, and for each kind of exercise."""

from functools import partial
from itertools import count

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QRadioButton, QWidget

from engine.assessment import LEVELS, LOWEST_GRADE, NATIVE_GRADE
from engine.course import lessons
from engine.course.lessons import Exercise, Kind, Reply, Turn
from engine.course.rules import MOST_CHOICES, Where
from engine.text.language import accents_of, facts_of, language_names, pack_of
from engine.wording import tr
from gui.dialogs import confirm
from gui.layouts import Rows, column, form, row
from gui.models.coach import Coach
from gui.models.editing import LESSON, Editing
from gui.practice.outcome import level_name
from gui.teach.fields import LineField, MediaField, TextField, choice_field
from gui.theme import SMALL
from gui.widgets import Button, chooser, field, label


def kind_names() -> dict[Kind, str]:
    return {
        "read": tr("Read aloud"),
        "passage": tr("Passage"),
        "repeat": tr("Listen and repeat"),
        "pair": tr("Pair of words"),
        "choice": tr("Question"),
        "dialogue": tr("Dialogue"),
    }


def blank_exercise(kind: Kind) -> Exercise:
    blanks: dict[Kind, Exercise] = {
        "read": Exercise(),
        "pair": Exercise(pair=("", "")),
        "choice": Exercise(choices=("", "")),
        "dialogue": Exercise(turns=(_blank_turn(),)),
    }
    return blanks[kind] if kind in blanks else Exercise(stated_kind=kind)


def _blank_turn() -> Turn:
    return Turn(replies=(Reply(""),))


class Form(QWidget):
    speaking = Signal(object)  # the place of the text to say that is being typed

    def __init__(self, editing: Editing, coach: Coach) -> None:
        super().__init__()
        self._editing, self._coach = editing, coach
        self._here: Where = ("exercises", editing.current)
        self.number = editing.current
        self.first_spoken: Where | None = None
        self.setLayout(form(self._lesson_rows() if editing.current == LESSON else self._exercise_rows()))

    def _line(self, where: Where, name: str, hint: str = "") -> LineField:
        return LineField(self._editing, where, name, hint)

    def _spoken(self, where: Where, name: str) -> LineField:
        made = self._line(where, name)
        made.entered.connect(self.speaking)
        self._offer(made, where)
        return made

    def _offer(self, control: QWidget, where: Where) -> None:
        if not self.first_spoken:
            self.first_spoken = where
            self.setFocusProxy(control)

    def _remover(self, where: Where, name: str) -> Button:
        items = self._editing.draft.at

        def remove() -> None:
            place = int(where[-1])
            self._editing.rearrange(where[:-1], (*items(where[:-1])[:place], *items(where[:-1])[place + 1 :]))

        made = Button("✕", remove, name, SMALL).plain()
        made.setAccessibleName(name)
        return made

    def _adder(self, where: Where, name: str, item: object) -> QLayout:
        made = Button(
            name, lambda: self._editing.rearrange(where, (*self._editing.draft.at(where), item)), size=SMALL
        )
        made.setEnabled(where[-1] == "turns" or len(self._editing.draft.at(where)) < MOST_CHOICES)
        return row(made, None)

    def _lesson_rows(self) -> Rows:
        editing, lesson = self._editing, self._editing.draft.lesson
        levels = {"": "–"} | {level: level_name(level) for level in lessons.LEVELS}
        accents = {"": tr("The learner's own")} | {
            code: tr(name) for code, name in accents_of(lesson.language).items()
        }
        strictness = {None: tr("The learner's own")} | {level: str(level) for level in range(1, LEVELS + 1)}
        grades = {grade: str(grade) for grade in range(LOWEST_GRADE, NATIVE_GRADE + 1)}
        language = chooser(
            tr("Language"), {pack: tr(name) for pack, name in language_names().items()}, editing.set_language
        )
        language.setCurrentIndex(language.findData(pack_of(lesson.language)))
        examples = facts_of(pack_of(lesson.language))["example_focus"]
        focus = field(tr("Focus sounds"), tr("Such as: {0}").format(examples))
        focus.setText(" ".join(lesson.focus))
        focus.textEdited.connect(
            lambda text: editing.amend(("focus",), tuple(text.replace(",", " ").split()))
        )
        self.setFocusProxy(title := self._line(("title",), tr("Title")))
        start = tr("Next, copy your sentences from any document and press Paste, or press Add.")
        question = tr("Remove “{0}” from the lessons?").format(lesson.title)
        remove = Button(
            tr("Remove this lesson…"),
            lambda: confirm(self, question, tr("Remove"), editing.remove),
            size=SMALL,
        )
        words = [
            row(
                (label(f"{word}: {said}", wrap=True), 1),
                Button(tr("Remove"), partial(self._forget, word), size=SMALL),
            )
            for word, said in lesson.words.items()
        ]
        return (
            {
                tr("Title"): title,
                tr("Language"): language,
                tr("Instructions"): self._line(("instructions",), tr("Instructions")),
                tr("Level"): choice_field(editing, ("level",), tr("Level"), levels),
                tr("Focus sounds"): focus,
                tr("Accent"): choice_field(editing, ("accent",), tr("Accent"), accents),
                tr("Strictness"): choice_field(editing, ("strictness",), tr("Strictness"), strictness),
                tr("Pass grade"): choice_field(editing, ("pass_grade",), tr("Pass grade"), grades),
            }
            | ({tr("Own words"): column(*words)} if words else {})
            | (
                {"": row(remove, None)}
                if editing.draft.file
                else {}
                if lesson.exercises
                else {"": label(start, name="notice", wrap=True)}
            )
        )

    def _forget(self, word: str) -> None:
        self._editing.rearrange(
            ("words",), {w: said for w, said in self._editing.draft.lesson.words.items() if w != word}
        )

    def _exercise_rows(self) -> Rows:
        editing, here = self._editing, self._here
        exercise: Exercise = editing.draft.at(here)
        rows: dict[str, QWidget | QLayout] = {}
        match exercise.kind:
            case "pair":
                words = (self._spoken((*here, "pair", n), tr("Word")) for n in range(len(exercise.pair)))
                rows[tr("Words")] = row(*words)
            case "choice":
                rows[tr("Question")] = self._spoken((*here, "prompt"), tr("Question"))
                rows[tr("Choices")] = self._choices(exercise)
            case "dialogue":
                for number in range(len(exercise.turns)):
                    rows[tr("Turn {0}").format(number + 1)] = self._turn(exercise, number)
                rows[""] = self._adder((*here, "turns"), tr("Add a turn"), _blank_turn())
            case kind:
                rows[tr("Text")] = text = TextField(
                    editing, (*here, "text"), tr("Text"), 4 if kind == "passage" else 2
                )
                self._offer(text, (*here, "text"))
                kinds: dict[object, str] = {None: kind_names()["read"]} | {
                    k: kind_names()[k] for k in ("passage", "repeat")
                }
                rows[tr("Kind")] = choice_field(editing, (*here, "stated_kind"), tr("Kind"), kinds)
        if exercise.kind != "dialogue":
            rows[tr("Your voice")] = MediaField(editing, (*here, "audio"), self._coach)
        return rows | {
            tr("Title"): self._line((*here, "title"), tr("Title"), tr("Only if you want one in the list")),
            tr("Picture"): MediaField(editing, (*here, "picture"), self._coach),
            tr("Translation"): self._line((*here, "translation"), tr("Translation")),
            tr("Instructions"): self._line((*here, "instructions"), tr("Instructions")),
        }

    def _choices(self, exercise: Exercise) -> QLayout:
        editing, lines = self._editing, []
        for number, choice in enumerate(exercise.choices):
            where = (*self._here, "choices", number)
            right = QRadioButton(tr("right"))
            right.setChecked(bool(exercise.answer) and exercise.accepts(choice))
            text = self._spoken(where, tr("Choice {0}").format(number + 1))

            def follow(*_: object, right: QRadioButton = right, text: LineField = text) -> None:
                if right.isChecked():
                    editing.amend((*self._here, "answer"), text.text(), text.where)

            right.clicked.connect(follow)
            text.textEdited.connect(follow)
            remover = self._remover(where, tr("Remove this choice"))
            remover.setEnabled(len(exercise.choices) > 2)
            lines.append(row(text, right, remover, gap=4))
        return column(*lines, self._adder((*self._here, "choices"), tr("Add a choice"), ""), gap=4)

    def _turn(self, exercise: Exercise, number: int) -> QLayout:
        where, turn = (*self._here, "turns", number), exercise.turns[number]
        targets = {"next": tr("goes on"), "wrong": tr("is wrong")}
        targets |= {str(n): tr("to turn {0}").format(n + 1) for n in range(len(exercise.turns))}
        named = {each.name: str(n) for n, each in enumerate(exercise.turns) if each.name}
        remover = self._remover(where, tr("Remove this turn"))
        remover.setEnabled(len(exercise.turns) > 1)
        prompt = self._spoken((*where, "prompt"), tr("What the voice says"))
        prompt.setPlaceholderText(tr("What the voice says"))
        lines = [row(prompt, remover, gap=4), row(MediaField(self._editing, (*where, "audio"), self._coach))]
        for place, reply in enumerate(turn.replies):
            at = (*where, "replies", place)
            text = self._spoken((*at, "text"), tr("A reply"))
            text.setPlaceholderText(tr("A reply"))
            leads = chooser(tr("Where it leads"), targets, partial(self._lead, at))
            leads.setCurrentIndex(leads.findData("wrong" if reply.wrong else named.get(reply.next, "next")))
            lines.append(row((text, 1), leads, self._remover(at, tr("Remove this reply")), gap=4))
        return column(*lines, self._adder((*where, "replies"), tr("Add a reply"), Reply("")), gap=4)

    def _lead(self, at: Where, target: str) -> None:
        """A turn gets a name when a reply first leads to it."""
        draft, name = self._editing.draft, ""
        if target.isdigit():
            turns: tuple[Turn, ...] = draft.at((*self._here, "turns"))
            unused = (f"turn{n}" for n in count(int(target) + 1) if f"turn{n}" not in [t.name for t in turns])
            name = turns[int(target)].name or next(unused)
            draft = draft.changed((*self._here, "turns", int(target), "name"), name)
        reply = replace(draft.at(at), next=name, wrong=target == "wrong")
        self._editing.amend(self._here, draft.changed(at, reply).at(self._here))
