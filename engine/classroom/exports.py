"""A class's results for other programs: a spreadsheet, a web page and Praat."""

import csv
import io
import re
from datetime import date
from pathlib import Path

import soundfile

from engine.audio.units import RATE
from engine.classroom.gradebook import Gradebook
from engine.classroom.summary import summarise
from engine.classroom.textgrid import textgrid
from engine.classroom.work import EXPORT_NOTE
from engine.saving import file_name, save_bytes
from engine.text.language import language_of

_COLUMNS = (
    "learner, number, exercise, best, latest, attempts, passed, machine best, overruled, from a file, "
    "learner mean, learner words a minute, needs help, model, strictness"
)
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[\W\d]|(true|false)$|\w{3,9}\W*\d[\W\d]*$", re.IGNORECASE)


def export_csv(book: Gradebook, path: Path) -> None:
    """One row for each learner and exercise, those who are missing included."""
    summary, table = summarise(book), io.StringIO()
    exercises = list(enumerate(book.file.lesson.exercises, start=1))
    writer = csv.writer(table)
    writer.writerow(_COLUMNS.split(", "))

    def write(*cells: object) -> None:
        shown = (
            {True: "yes", False: "no"}[c]
            if isinstance(c, bool)
            else round(c, 1)
            if isinstance(c, float)
            else c
            for c in cells
        )
        writer.writerow(
            [_as_text(c) if isinstance(c, str) else c for c in (*shown, book.model, book.strictness)]
        )

    nothing = (None, None, 0, False, None, False, False)
    for learner in summary.learners:
        for (number, exercise), c in zip(exercises, learner.cells, strict=True):
            marks = (
                (c.best, c.latest, len(c.takes), c.passed, c.machines_best, c.overruled, c.from_file)
                if c
                else nothing
            )
            write(
                learner.name,
                number,
                exercise.name,
                *marks,
                learner.mean,
                learner.words_a_minute,
                learner.needs_help,
            )
    for name in (*summary.unusable, *summary.missing):
        for number, exercise in exercises:
            write(name, number, exercise.name, *nothing, None, None, None)
    # With its mark, Excel reads it as UTF-8.
    save_bytes(path, table.getvalue().encode("utf-8-sig"))


def _as_text(cell: str) -> str:
    """After a semicolon too, since that begins a new cell in many countries."""
    guarded = re.sub(r";(?=[\s\"]*[=+@-])", ";'", cell)
    return f"'{guarded}" if _NOT_TEXT.match(cell) else guarded


def export_html(book: Gradebook, path: Path) -> None:
    """It holds no recording and loads nothing."""
    import jinja2  # slow to import

    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    save_bytes(
        path,
        template.render(
            book=book, lesson=book.file.lesson, summary=summarise(book), today=date.today()
        ).encode(),
    )


def export_textgrids(book: Gradebook, folder: Path) -> int:
    """A TextGrid and a WAV for each graded take. Returns how many."""
    save_bytes(folder / EXPORT_NOTE, b"")
    language = language_of(book.file.lesson.accent_for(None))
    takes = [take for take in book.takes if take.result.words]
    for take in takes:
        samples, stem = (
            take.graded.samples(),
            f"{file_name(take.learner)}_{take.graded.exercise + 1}_{take.graded.id}",
        )
        grid = textgrid(take.result, len(samples) / RATE, language, book.strictness)
        save_bytes(folder / f"{stem}.TextGrid", grid.encode())
        soundfile.write(sound := io.BytesIO(), samples.clip(-1, 1), RATE, format="WAV")
        save_bytes(folder / f"{stem}.wav", sound.getvalue())
    return len(takes)
