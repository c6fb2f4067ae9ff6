"""What a drill or the placement reading came to."""

from functools import partial

from engine.audio.units import to_samples
from engine.coaching.mistakes import Fault
from engine.course.run import Run
from engine.wording import tr
from gui.layouts import Card, column, empty, row
from gui.models.coach import Coach
from gui.theme import LARGE
from gui.widgets import Button, label, show_text


def level_name(level: str) -> str:
    names = {"beginner": tr("Beginner"), "intermediate": tr("Intermediate"), "advanced": tr("Advanced")}
    return names.get(level.lower(), level)


class Outcome(Card):
    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self.hide()
        self._coach = coach
        self.headline = label(size=LARGE, bold=True, wrap=True)
        self.buttons: list[Button] = []
        self._row = row()
        self._shown: object = None
        self.fill(column(self.headline, row(self._row, None), gap=4))
        coach.practice.changed.connect(self._refresh)
        coach.practice.marks_changed.connect(self._refresh)

    def _refresh(self) -> None:
        practice, run = self._coach.practice, self._coach.run
        if (shown := (id(practice.assessment), practice.strictness)) == self._shown:
            return
        self._shown = shown
        empty(self._row)
        self.buttons = self._fill(run) if run and practice.assessment and practice.assessment.grade else []
        for button in self.buttons:
            self._row.addWidget(button)
        self.setVisible(bool(self.buttons))

    def _fill(self, run: Run) -> list[Button]:
        coach, practice = self._coach, self._coach.practice
        if suggestion := run.suggestion:
            show_text(self.headline, tr("Your level: {0}. Start here:").format(level_name(suggestion.level)))
            return [
                Button(file.lesson.title, partial(coach.open_lesson, file)) for file in suggestion.lessons
            ]
        before, after, drill = coach.before, practice.attempt, run.drill
        if not (before and after and drill and practice.assessment and practice.language):
            return []
        mistake = drill.mistake
        sound = f"/{mistake.sounds(practice.language)[0]}/"
        about = (
            tr("{0} in “{1}”").format(sound, mistake.word.text)
            if mistake.fault is Fault.SOUND
            else f"“{mistake.word.text}”"
        )
        mended = drill.mended_in(practice.assessment, practice.strictness)
        verdict = tr("✓ Better! Now {0} is right.") if mended else tr("Not yet: {0} needs another try.")
        show_text(self.headline, verdict.format(about), "good" if mended else "borderline")
        old = next(
            (s for s in before.result.sentences if s.span == drill.sentence), before.result.sentences[0]
        )
        earlier = before.samples[
            to_samples(max(0, (old.start or 0) - 0.1)) : to_samples((old.end or 0) + 0.1)
        ]

        def play_earlier() -> None:
            practice.sound.stop_playing()
            practice.sound.play_next(earlier)

        return [
            Button(tr("Before: grade {0}").format(old.grade), play_earlier, shape="play"),
            Button(
                tr("After: grade {0}").format(after.result.grade),
                lambda: practice.sound.play(after.samples),
                shape="play",
            ),
        ]
