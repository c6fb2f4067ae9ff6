"""`elocute class`."""

from argparse import Namespace
from dataclasses import replace

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from engine.advice import headline
from engine.assessment import ESTIMATE
from engine.classroom.exports import export_csv, export_html, export_textgrids
from engine.classroom.gradebook import Gradebook
from engine.classroom.markbook import Ruling, update_markbook
from engine.classroom.names import read_names
from engine.classroom.opening import open_gradebook
from engine.classroom.summary import summarise
from engine.cli.lessons import find_lesson, installed_lessons
from engine.cli.terminal import printable, read_typed
from engine.coaching.mistakes import Fault, all_mistakes
from engine.errors import ElocuteError
from engine.text.language import language_of


def run_class(options: Namespace) -> bool:
    """Returns whether every file could be used."""

    chosen, installed = find_lesson(options.lesson) if options.lesson else None, installed_lessons()
    names = read_names(read_typed(options.names)) if options.names else None
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Grading", total=None)
        book = open_gradebook(
            options.folder,
            chosen,
            installed,
            options.model,
            options.strictness,
            lambda done, total: bar.update(task, completed=done, total=total),
        )
    if names is not None:
        book = replace(
            book, markbook=update_markbook(book.folder, lambda kept: setattr(kept, "names", names))
        )
    if owners := dict(options.owner):
        if unknown := set(owners) - {
            g.recording.path.relative_to(book.folder).as_posix() for g in book.graded
        }:
            raise ElocuteError(f"No file called “{min(unknown)}” was graded in that folder.")
        book = replace(book, markbook=update_markbook(book.folder, lambda kept: kept.owners.update(owners)))
    if options.take:
        book = _overrule(book, options)
    for export, path in (
        (export_csv, options.csv),
        (export_html, options.html),
        (export_textgrids, options.textgrids),
    ):
        if path:
            export(book, path)
    console = Console(markup=False, highlight=False, emoji=False)
    _print_takes(book, console, options.take) if options.takes or options.take else _print_summary(
        book, console
    )
    for name, cause in book.troubles:
        errors.print(Text(printable(f"{name}: {cause}")), soft_wrap=True)
    return not book.troubles


def _overrule(book: Gradebook, options: Namespace) -> Gradebook:
    take = next((take for take in book.takes if take.graded.id == options.take), None)
    if not take:
        raise ElocuteError(f"There is no take “{options.take}”. --takes lists them.")
    result, ruling = take.graded.attempt.result, Ruling() if options.reset else take.ruling
    for wrong, places in ((False, options.right), (True, options.wrong)):
        for word, sound in places:
            if not (
                0 < word <= len(result.words)
                and 0 <= sound <= len(result.words[word - 1].phones)
                and (sound or not wrong)
            ):
                raise ElocuteError(f"The take has no sound {word}.{sound}.")
            in_word = [m.flag for m in all_mistakes(result, book.strictness) if m.place == word - 1]
            for flag in [(word - 1, Fault.SOUND, sound - 1)] if sound else in_word:
                ruling = ruling.with_flag(result, flag, wrong)
    ruling = Ruling(options.grade or ruling.grade, ruling.flags)
    if ruling == take.ruling:
        return book
    return replace(
        book,
        markbook=update_markbook(book.folder, lambda kept: kept.rulings.update({take.graded.id: ruling})),
    )


def _print_summary(book: Gradebook, console: Console) -> None:
    summary = summarise(book)
    console.print(
        printable(
            f"{book.file.lesson.title}: the {book.model} model at strictness {book.strictness}"
            + f". {ESTIMATE}" * book.estimated
        ),
        style="bold",
    )
    table = Table("learner", "mean", "passed", "words/min", "best grade at each exercise", box=None)
    for learner in summary.learners:
        name = learner.name + ("" if learner.listed else " (not on the list)")
        grades = " ".join(str(cell.best or "x") if cell else "-" for cell in learner.cells)
        figures = (
            f"{learner.mean or 0:.1f}",
            f"{learner.passed}/{len(learner.cells)}",
            f"{learner.words_a_minute or 0:.0f}",
        )
        table.add_row(*map(Text, (printable(name), *figures, grades)))
    console.print(table)
    for finding in summary.findings:
        console.print(printable(finding))


def _print_takes(book: Gradebook, console: Console, only: str | None) -> None:
    language = language_of(book.file.lesson.accent_for(None))
    for take in (take for take in book.takes if only in (None, take.graded.id)):
        graded = take.graded
        facts = [graded.id, take.learner, f"exercise {graded.exercise + 1}", f"grade {take.counted or '-'}"]
        facts += [f"machine {graded.attempt.result.grade or '-'}"] * bool(take.ruling.grade)
        facts += ["wrong answer"] * (graded.attempt.right is False) + [
            "from a file"
        ] * graded.recording.from_file
        console.print(printable("  ".join(facts)), soft_wrap=True)
        for mistake in all_mistakes(take.result, book.strictness) if only else ():
            console.print(
                printable(f"  {mistake.place + 1}.{mistake.phone + 1}  {headline(mistake, language)}")
            )
