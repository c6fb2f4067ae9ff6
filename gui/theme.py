"""Palette, spacing and type, for light and dark."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from engine.assessment import Mark
from engine.paths import ASSETS
from engine.settings import Settings

FAMILY = "Andika"  # made for new readers, and it draws IPA well
SMALL, BODY, LARGE, TITLE, SENTENCE = 13, 15, 19, 26, 36  # pixels, at the normal text size
GAP, MARGIN, RADIUS = 8, 16, 10
_SCALES = {"normal": 1.0, "large": 1.15, "largest": 1.3}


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


def apply_theme(settings: Settings) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() is Qt.ColorScheme.Dark
    dark = settings.theme == "dark" or (settings.theme == "system" and system_is_dark)
    look.colours, look.scale = DARK if dark else LIGHT, _SCALES[settings.text_size]
    if FAMILY not in QFontDatabase.families():
        for path in sorted((ASSETS / "fonts").glob("*.ttf")):
            QFontDatabase.addApplicationFont(str(path))
        application.setStyle("Fusion")
    application.setFont(font(BODY))
    application.setPalette(_palette(look.colours))
    application.setStyleSheet(_style_sheet(look.colours))


def _palette(colours: Colours) -> QPalette:
    palette, role = QPalette(QColor(colours.card), QColor(colours.window)), QPalette.ColorRole
    for colour, roles in (
        (colours.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Accent)),
        (colours.card, (role.Base, role.ToolTipBase)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette


def _style_sheet(t: Colours) -> str:
    def wash(colour: str) -> str:
        return tint(colour, 0.14).name(QColor.NameFormat.HexArgb)

    sizes = "".join(
        f'*[type="{size}"] {{ font-size: {scaled(size)}px; }}' for size in (SMALL, LARGE, TITLE, SENTENCE)
    )
    tones = "".join(
        f"""QLabel[tone="{tone}"] {{ color: {colour}; }}
        #notice[tone="{tone}"], QPushButton[tone="{tone}"] {{
            color: {t.text}; background: {wash(colour)}; border: 1px solid {colour};
        }}"""
        for tone, colour in (("good", t.good), ("borderline", t.borderline), ("bad", t.bad))
    )
    return f"""
    * {{ font-size: {scaled(BODY)}px; }} {sizes}
    *[bold="true"] {{ font-weight: bold; }}
    #card {{ background: {t.card}; border: 1px solid {t.line}; border-radius: {RADIUS}px; }}
    #sidebar {{ background: {t.card}; border-right: 1px solid {t.line}; }}
    #muted {{ color: {t.muted}; }}
    #notice {{
        background: {wash(t.accent)}; border: 1px solid transparent; border-radius: {RADIUS}px;
        padding: 4px {GAP}px;
    }}
    QScrollArea, QScrollArea > QWidget > QWidget, QTreeView, QListWidget {{
        background: transparent; border: none;
    }}
    QTreeView {{ outline: none; selection-background-color: transparent; }}
    QTreeView::item {{ padding: 2px; border: 1px solid transparent; }}
    QTreeView::item:selected, QListWidget::item:selected, QTableView::item:selected {{
        background: {wash(t.accent)}; color: {t.text};
    }}
    QTreeView::item:focus, QTableView::item:focus {{ border: 1px solid {t.accent}; }}
    QListWidget::item {{ padding: 3px; }}
    QPushButton::menu-indicator {{ width: 0; }}
    QTableView::item {{ padding: 0 6px; }}
    QTableView, QListWidget {{ selection-background-color: transparent; selection-color: {t.text}; }}
    QTableView {{ background: {t.card}; border: none; gridline-color: {t.line}; outline: none; }}
    QHeaderView, QHeaderView::section, QTableCornerButton::section {{
        background: {t.card}; color: {t.muted}; border: none; font-size: {scaled(SMALL)}px;
    }}
    QHeaderView::section {{ padding: 2px 6px; }}
    QPushButton, QLineEdit, QPlainTextEdit, QComboBox {{
        background: {t.card}; border: 1px solid {t.line}; border-radius: {GAP}px; padding: 4px 10px;
    }}
    QPushButton[type="{SMALL}"] {{ padding: 2px 8px; }}
    QPushButton[plain="true"] {{ border-color: transparent; background: transparent; }}
    #tile {{ padding: 3px 0; min-width: {scaled(34)}px; }}
    QPushButton:hover, QPushButton:checked {{ background: {wash(t.accent)}; }}
    QPushButton:checked {{ border-color: {t.accent}; }}
    {tones}
    QPushButton[primary="true"] {{ background: {t.accent}; color: {t.on_accent}; border-color: {t.accent}; }}
    #record[recording="true"] {{ color: {t.on_accent}; background: {t.bad}; border-color: {t.bad}; }}
    QComboBox::drop-down {{ border: none; width: 26px; }}
    QComboBox::down-arrow {{ image: url("{(ASSETS / "icons" / "down.svg").as_posix()}"); }}
    QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus {{ border-color: {t.accent}; }}
    QPushButton:focus {{ border: 2px solid {t.text}; padding: 3px 9px; }}
    #tile:checked {{ border: 2px solid {t.text}; padding: 2px 0; }}
    QPushButton[type="{SMALL}"]:focus {{ padding: 1px 7px; }}
    QPushButton:disabled {{ color: {t.muted}; background: transparent; border-color: {t.line}; }}
    QPushButton[plain="true"]:disabled {{ border-color: transparent; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 10px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {t.line}; border-radius: 5px; min-height: 24px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QProgressBar {{ background: {t.line}; border: none; border-radius: 3px; max-height: 6px; }}
    QProgressBar::chunk {{ background: {t.good}; border-radius: 3px; }}
    QProgressBar[loud="true"]::chunk {{ background: {t.bad}; }}
    QRadioButton::indicator {{ width: 14px; height: 14px; border: 2px solid {t.muted}; border-radius: 9px; }}
    QRadioButton::indicator:checked {{ background: {t.accent}; border-color: {t.accent}; }}
    QSlider {{ min-height: 22px; }}
    QSlider::groove {{ background: {t.line}; height: 6px; border-radius: 3px; }}
    QSlider::sub-page {{ background: {t.accent}; border-radius: 3px; }}
    QSlider::handle {{
        background: {t.card}; border: 2px solid {t.accent}; border-radius: 10px; width: 16px; margin: -7px 0;
    }}
    QSlider::handle:focus {{ background: {t.accent}; }}
    """
