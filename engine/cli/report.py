"""Results for a person at a terminal."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from engine.advice import band_remark, word_remarks
from engine.assessment import ESTIMATE, GRADE_LABELS, NATIVE_GRADE, Assessment, Mark
from engine.text.language import Language

# The brackets repeat the colour, for pipes and for those who cannot see it.
_STYLES = {
    Mark.GOOD: ("{}", "green"),
    Mark.BORDERLINE: ("({})", "yellow"),
    Mark.MISPRONOUNCED: ("[{}]", "bold red"),
}


def print_report(identifier: object, result: Assessment, language: Language) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if identifier is not None:
        console.rule(Text(str(identifier)), align="left")
    if result.grade is None or result.scores is None:
        console.print(result.message, soft_wrap=True)
        return
    if result.status == "recognized":
        console.print(f"Heard: {result.text}")
    console.print(f"Grade {result.grade} of {NATIVE_GRADE}: {GRADE_LABELS[result.grade]}", style="bold")
    if result.estimated:
        console.print(ESTIMATE, style="dim")
    console.print("  ".join(f"{name} {value:.0f}" for name, value in vars(result.scores).items()))
    table = Table("word", "sounds", "score", "", box=None)
    for word in result.words:
        sounds = [
            Text(shape.format(ipa), style if phone.judged else "dim")
            for phone, ipa in zip(word.phones, language.ipa(word.text or "", word.said), strict=True)
            for shape, style in [_STYLES[phone.mark(result.strictness)]]
        ]
        score = "" if word.score is None else f"{word.score:.0f}"
        table.add_row(
            Text(word.text or "…"),
            Text(" ").join(sounds),
            score,
            Text("; ".join(word_remarks(word, result.strictness, language))),
        )
    console.print(table)
    if remark := band_remark(result, language):
        console.print(remark)
    console.print(
        f"[mispronounced] and (borderline) at strictness {result.strictness}, by the {result.model} model",
        style="dim",
    )
