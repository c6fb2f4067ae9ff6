"""A result in Praat's long TextGrid format."""

from collections.abc import Iterable

from engine.assessment import Assessment, Mark
from engine.audio.units import Seconds
from engine.text.language import Language

Interval = tuple[Seconds | None, Seconds | None, str]


def textgrid(result: Assessment, length: Seconds, language: Language, strictness: int) -> str:
    phones = [
        (phone, ipa)
        for word in result.words
        for phone, ipa in zip(word.phones, language.ipa(word.text or "", word.said), strict=True)
    ]
    tiers: dict[str, Iterable[Interval]] = {
        "words": ((word.start, word.end, word.text or "…") for word in result.words),
        "phones": ((phone.start, phone.end, ipa) for phone, ipa in phones),
        "mistakes": (
            (
                p.start,
                p.end,
                f"{ipa} → {language.ipa('', (p.heard,))[0] if p.heard else '?' if p.heard is None else '∅'}",
            )
            for p, ipa in phones
            if p.mark(strictness) is Mark.MISPRONOUNCED
        ),
    }
    extent = ["xmin = 0", f"xmax = {length}"]
    lines = [
        'File type = "ooTextFile"',
        'Object class = "TextGrid"',
        "",
        *extent,
        "tiers? <exists>",
        f"size = {len(tiers)}",
        "item []:",
    ]
    for number, (name, intervals) in enumerate(tiers.items(), start=1):
        filled = _without_gaps(intervals, length)
        lines += [
            f"item [{number}]:",
            'class = "IntervalTier"',
            f'name = "{name}"',
            *extent,
            f"intervals: size = {len(filled)}",
        ]
        for place, (start, end, text) in enumerate(filled, start=1):
            quoted = text.replace('"', '""')
            lines += [f"intervals [{place}]:", f"xmin = {start}", f"xmax = {end}", f'text = "{quoted}"']
    return "\n".join(lines) + "\n"


def _without_gaps(intervals: Iterable[Interval], length: Seconds) -> list[Interval]:
    """Praat wants a tier to be covered, by intervals that neither overlap nor are empty."""
    filled: list[Interval] = []
    reached = 0.0
    for start, end, text in intervals:
        if start is not None and end is not None:
            for edge, label in ((min(start, length), ""), (min(end, length), text)):
                if edge > reached:
                    filled.append((reached, edge, label))
                    reached = edge
    return [*filled, (reached, length, "")] if reached < length else filled
