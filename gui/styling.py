"""Hands the theme to Qt."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from engine.paths import ASSETS
from engine.settings import Settings
from gui.theme import (
    BODY,
    DARK,
    FAMILY,
    GAP,
    LARGE,
    LIGHT,
    RADIUS,
    SENTENCE,
    SMALL,
    TITLE,
    Colours,
    font,
    look,
    scaled,
    tint,
)

_SCALES = {"normal": 1.0, "large": 1.15, "largest": 1.3}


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
    QComboBox {{ combobox-popup: 0; }}
    QComboBox QAbstractItemView, QMenu {{
        background: {t.card}; border: 1px solid {t.line};
        selection-background-color: {t.accent}; selection-color: {t.on_accent};
    }}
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
