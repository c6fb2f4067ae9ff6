"""Results for a person at a terminal."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from engine.assessment import Assessment, Mark, WordResult
from engine.scoring.grade import LABELS, NATIVE_GRADE
from engine.text.phones import PhoneSet

# The brackets repeat the colour, for pipes and for those who cannot see it.
_STYLES = {Mark.GOOD: ("{}", "green"), Mark.BORDERLINE: ("({})", "yellow"), Mark.MISPRONOUNCED: ("[{}]", "bold red")}


def print_report(identifier: object, result: Assessment, phones: PhoneSet) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if identifier is not None:
        console.rule(Text(str(identifier)), align="left")
    if result.grade is None or result.scores is None:
        console.print(result.message, soft_wrap=True)
        return
    if result.status == "recognized":
        console.print(f"Heard: {result.text}")
    console.print(f"Grade {result.grade} of {NATIVE_GRADE}: {LABELS[result.grade]}", style="bold")
    console.print("  ".join(f"{name} {value:.0f}" for name, value in vars(result.scores).items()))
    table = Table("word", "sounds", "score", "", box=None)
    for word in result.words:
        sounds = [
            Text(shape.format(phones.ipa(phone.phone)), style)
            for phone in word.phones
            for shape, style in [_STYLES[phone.mark(result.strictness)]]
        ]
        score = "" if word.score is None else f"{word.score:.0f}"
        table.add_row(Text(word.text or "…"), Text(" ").join(sounds), score, Text(_remarks(word, result.strictness, phones)))
    console.print(table)
    console.print(f"[mispronounced] and (borderline) at strictness {result.strictness}", style="dim")


def _remarks(word: WordResult, strictness: int, phones: PhoneSet) -> str:
    if word.miscue:
        return word.miscue
    remarks = [
        f"{phones.ipa(phone.phone)} " + (f"sounded like {phones.ipa(phone.heard)}" if phone.heard else "was dropped")
        for phone in word.phones
        if phone.heard is not None and phone.mark(strictness) is Mark.MISPRONOUNCED
    ]
    remarks += [f"extra {phones.ipa(added.phone)}" for added in word.added]
    return "; ".join(remarks + ["not in the dictionary, so not judged"] * word.guessed)
