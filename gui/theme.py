"""Palette, spacing and type, for light and dark."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from engine.assessment import Mark
from engine.paths import ASSETS

FAMILY = "Andika"  # made for new readers, and it draws IPA well
SMALL, BODY, LARGE, TITLE, SENTENCE = 13, 15, 19, 26, 38  # pixels
GAP, MARGIN, RADIUS = 8, 16, 10


@dataclass(frozen=True)
class Theme:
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

    def of_mark(self, mark: Mark) -> str:
        return (self.good, self.borderline, self.bad)[mark]

    def of_grade(self, grade: int) -> str:
        return self.good if grade >= 4 else self.borderline if grade == 3 else self.bad


LIGHT = Theme(
    window="#f2f4f7", card="#ffffff", line="#d5dae2", text="#1b2430", muted="#5d6878",
    accent="#2757c9", on_accent="#ffffff", good="#17753f", borderline="#a35f00", bad="#c8202f",
)  # fmt: skip
DARK = Theme(
    window="#15181d", card="#20252c", line="#3a424e", text="#e9edf2", muted="#a0aab8",
    accent="#86aaff", on_accent="#10141a", good="#62cf8f", borderline="#f2b84b", bad="#ff7f87",
)  # fmt: skip


def font(pixels: int, bold: bool = False) -> QFont:
    chosen = QFont(FAMILY)
    chosen.setPixelSize(pixels)
    chosen.setBold(bold)
    chosen.setFeature(QFont.Tag("ss13"), 1)  # the two-storey a, since in IPA ɑ is another sound
    return chosen


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


def apply_theme(application: QApplication, theme: Theme) -> None:
    if FAMILY not in QFontDatabase.families():
        for path in sorted((ASSETS / "fonts").glob("*.ttf")):
            QFontDatabase.addApplicationFont(str(path))
    application.setStyle("Fusion")
    application.setFont(font(BODY))
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    role = QPalette.ColorRole
    for colour, roles in {
        theme.text: (role.Text, role.WindowText, role.ButtonText),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Highlight,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    palette.setColor(role.Base, QColor(theme.card))
    palette.setColor(role.HighlightedText, QColor(theme.on_accent))
    application.setPalette(palette)
    application.setStyleSheet(_style_sheet(theme))


def _style_sheet(t: Theme) -> str:
    wash = tint(t.accent, 0.14).name(QColor.NameFormat.HexArgb)
    warning = tint(t.borderline, 0.14).name(QColor.NameFormat.HexArgb)
    return f"""
    #card {{ background: {t.card}; border: 1px solid {t.line}; border-radius: {RADIUS}px; }}
    #sidebar {{ background: {t.card}; border-right: 1px solid {t.line}; }}
    #muted {{ color: {t.muted}; }}
    #notice {{ background: {wash}; border-radius: {RADIUS}px; padding: {GAP}px {MARGIN}px; }}
    #notice[problem="true"] {{ background: {warning}; border: 1px solid {t.borderline}; }}
    QScrollArea, QScrollArea > QWidget > QWidget, QTreeWidget {{ background: transparent; border: none; }}
    QTreeWidget {{ outline: none; selection-background-color: transparent; }}
    QTreeWidget::item {{ padding: 2px; }}
    QTreeWidget::item:selected {{ background: {wash}; color: {t.text}; }}
    QPushButton, QLineEdit {{
        background: {t.card}; border: 1px solid {t.line}; border-radius: {GAP}px; padding: 5px 12px;
    }}
    QPushButton:hover {{ background: {wash}; }}
    QPushButton:focus, QLineEdit:focus {{ border-color: {t.accent}; }}
    QPushButton:disabled {{ color: {t.muted}; background: transparent; }}
    QScrollBar {{ background: transparent; width: 10px; }}
    QScrollBar::handle {{ background: {t.line}; border-radius: 5px; min-height: 24px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    #record {{ background: {t.accent}; color: {t.on_accent}; border: 2px solid {t.accent}; }}
    #record:focus {{ border-color: {t.text}; }}
    #record[recording="true"] {{ background: {t.bad}; border-color: {t.bad}; }}
    QProgressBar {{ background: {t.line}; border: none; border-radius: 4px; max-height: 8px; }}
    QProgressBar::chunk {{ background: {t.good}; border-radius: 4px; }}
    QProgressBar[loud="true"]::chunk {{ background: {t.bad}; }}
    QSlider {{ min-height: 22px; }}
    QSlider::groove {{ background: {t.line}; height: 6px; border-radius: 3px; }}
    QSlider::sub-page {{ background: {t.accent}; border-radius: 3px; }}
    QSlider::handle {{
        background: {t.card}; border: 2px solid {t.accent}; border-radius: 10px; width: 16px; margin: -7px 0;
    }}
    QSlider::handle:focus {{ background: {t.accent}; }}
    """
