"""Palette, spacing and type, for light and dark."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont

from engine.assessment import Mark

FAMILY = "Andika"  # made for new readers, and it draws IPA well
SMALL, BODY, LARGE, TITLE, SENTENCE = 13, 15, 19, 26, 36  # pixels, at the normal text size
GAP, MARGIN, RADIUS = 8, 16, 10


@dataclass(frozen=True)
class Colours:
    """Good, borderline and bad stay apart under each kind of colour blindness."""

    window: str
    card: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    borderline: str
    bad: str
    skin: str
    tongue: str

    def of_mark(self, mark: Mark) -> str:
        return (self.good, self.borderline, self.bad)[mark]

    def of_grade(self, grade: int) -> str:
        return str(getattr(self, grade_tone(grade)))


def grade_tone(grade: int | None) -> str:
    return "muted" if not grade else "good" if grade >= 4 else "borderline" if grade == 3 else "bad"


LIGHT = Colours(
    window="#f2f4f7", card="#ffffff", line="#d5dae2", text="#1b2430", muted="#5d6878",
    accent="#2757c9", on_accent="#ffffff", good="#007a96", borderline="#966f00", bad="#a80c3c",
    skin="#dfe4ec", tongue="#ee8f9b",
)  # fmt: skip
DARK = Colours(
    window="#15181d", card="#20252c", line="#3a424e", text="#e9edf2", muted="#a0aab8",
    accent="#86aaff", on_accent="#10141a", good="#5cd0e6", borderline="#f5cf4f", bad="#ff7070",
    skin="#444e5d", tongue="#d9798a",
)  # fmt: skip


@dataclass
class Look:
    """Like Qt's own palette it is the application's. Widgets get a StyleChange event when it changes."""

    colours: Colours = LIGHT
    scale: float = 1.0


look = Look()


def scaled(pixels: float) -> int:
    return round(pixels * look.scale)


def font(pixels: int, bold: bool = False) -> QFont:
    chosen = QFont(FAMILY)
    chosen.setPixelSize(scaled(pixels))
    chosen.setBold(bold)
    chosen.setFeature(QFont.Tag("ss13"), 1)  # the two-storey a, since in IPA ɑ is another sound
    return chosen


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted
