"""Text as people type and save it."""

import json
import re
import unicodedata

from engine.course.rules import Problem

_TYPOGRAPHY = str.maketrans("‘’‚“”„", "'''\"\"\"", "\u200b\ufeff\u00ad\0")
_MARKER = re.compile(r"\(?\d{1,5}[.)](?![\d.])\s*|\(?[a-z]\)\s+|[•·▪◦‣\uf0b7]\s*|[-–—*]\s+")
_BARE_MARKER = re.compile(r"(\d{1,5})\s*[-–:]?\s+(?=[A-Z\"])|([a-zA-Z])\.\s+")
# What other code pages look like when they are read as the Western one.
_GARBLED = re.compile(r"[^\x00-\x7f]{3}|[a-z][À-Þ¹³]|[\0\ufffd]")


class SheetError(Exception):
    def __init__(self, line: int, message: str, fix: str) -> None:
        self.line, self.problem = line, Problem((), message, fix)


def decode(content: bytes) -> str:
    """Unicode, or what Excel saves on a Western Windows. Statistical detectors misread short UTF-8."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeError:
        text = content.decode("cp1252", "replace")
    if _GARBLED.search(text):
        raise SheetError(1, "It is not text, or its encoding is unclear.", "Save it again as UTF-8.")
    return text


def clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY).split())


def without_markers(items: list[str]) -> list[str]:
    """Of a numbered or bulleted list. "3 Cats" and "A. Smith" keep theirs unless all count up."""
    bare = [_BARE_MARKER.match(item) for item in items]
    places = [int(m[1]) if m[1] else ord(m[2].lower()) - ord("a") + 1 for m in bare if m]
    markers = (
        bare if len(items) > 1 and places == list(range(1, len(items) + 1)) else map(_MARKER.match, items)
    )
    return [
        (item[marker.end() :] if marker else "") or item for item, marker in zip(items, markers, strict=True)
    ]
