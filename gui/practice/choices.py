"""A step's choices, to click or to say."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.course.activity import Step, Task
from engine.text.pins import without_pins
from engine.wording import tr
from gui.layouts import empty, row
from gui.models.coach import Coach
from gui.theme import BODY, LARGE, MARGIN, SENTENCE
from gui.widgets import Button, set_state

_LETTERS_IN_A_ROW, _LONGEST_SHOWN = 44, 70


class Choices(QWidget):
    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self.buttons: dict[str, Button] = {}
        self._coach = coach
        self._step: Step | None = None
        self._box = row(gap=4)
        self._box.setContentsMargins(0, 4, 0, 0)
        self.setLayout(self._box)

    def refresh(self) -> None:
        run, attempt = self._coach.run, self._coach.practice.attempt
        if not run:
            return
        if run.step is not self._step:
            self._fill(run.step)
        chosen = run.picked or (attempt.answer if attempt and run.step.task is Task.ANSWER else None)
        for choice, button in self.buttons.items():
            right = choice in run.step.right
            shown = choice == chosen or (right and run.picked is not None)
            set_state(button, "tone", ("good" if right else "bad") if shown else "")
            text = without_pins(choice)
            text = text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"
            audible = run.line_of(choice).can_be_heard(run.activity.accent)
            button.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not audible)
            picking = run.step.task is Task.PICK and not run.picked
            button.set_face(
                ("✓ " if right else "✗ ") * shown + text,
                "play" if run.step.task is Task.CONTRAST and audible else None,
            )
            button.setAccessibleDescription("" if picking or not audible else tr("Hear it"))
        self.setVisible(
            bool(self.buttons) and not (attempt and attempt.right and run.step.task is Task.ANSWER)
        )

    def press(self, number: int) -> None:
        if self.isVisible() and number < len(self.buttons):
            list(self.buttons.values())[number].click()

    def _fill(self, step: Step) -> None:
        empty(self._box)
        self._step = step
        in_a_row = sum(len(without_pins(choice)) for choice in step.choices) <= _LETTERS_IN_A_ROW
        self._box.setDirection(
            QBoxLayout.Direction.LeftToRight if in_a_row else QBoxLayout.Direction.TopToBottom
        )
        self._box.setAlignment(
            Qt.AlignmentFlag.AlignHCenter if step.task is Task.PICK else Qt.AlignmentFlag.AlignLeft
        )
        self._box.setSpacing(MARGIN if step.task is Task.PICK else 4)
        size = {Task.PICK: SENTENCE, Task.ANSWER: LARGE}.get(step.task, BODY)
        self.buttons = {
            choice: Button(choice, partial(self._coach.choose, choice), without_pins(choice), size)
            for choice in step.choices
        }
        for button in self.buttons.values():
            self._box.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)
