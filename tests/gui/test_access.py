"""Keyboards, screen readers, colour blindness and translation."""

import re
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLabel,
    QLineEdit,
    QSlider,
    QWidget,
)

from engine.paths import ROOT
from engine.wording import translate_with
from gui.theme import DARK, LIGHT

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QSlider)
# Machado, Oliveira and Fernandes's matrices for full protanopia, deuteranopia and tritanopia.
EYES = [
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def each_page(learner):
    learner.try_sample()
    for button in learner.window.sidebar.pages:
        learner.click(button)
        yield [widget for widget in learner.window.findChildren(QWidget) if widget.isVisible()]


def test_every_control_has_a_name_and_is_reached_by_tab(learner):
    for widgets in each_page(learner):
        controls = [w for w in widgets if isinstance(w, CONTROLS) and not isinstance(w.parent(), CONTROLS)]
        assert len(controls) > 5
        for control in controls:
            assert control.accessibleName() or re.search(r"\w", control.text())
            in_a_group = isinstance(control, QAbstractButton) and control.group()  # the arrow keys move there
            assert in_a_group or control.focusPolicy() & Qt.FocusPolicy.TabFocus


def linear(colour):
    rgb = np.array(QColor(colour).getRgbF()[:3])
    return np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def lab(rgb):
    x, y, z = np.cbrt(TO_XYZ @ rgb.clip(0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_marks_are_legible_and_differ_to_every_eye(colours):
    marks = [colours.good, colours.borderline, colours.bad]
    for colour in [*marks, colours.text, colours.muted, colours.accent]:
        darker, lighter = sorted(TO_XYZ[1] @ linear(each) + 0.05 for each in (colour, colours.card))
        assert lighter / darker >= 4.5
    for eye in EYES:
        for one, other in combinations(marks, 2):
            assert np.linalg.norm(lab(eye @ linear(one)) - lab(eye @ linear(other))) > 25


def test_qts_tools_find_and_translate_the_windows_words(open_app, home, tmp_path):
    def run(tool, *arguments):
        subprocess.run([shutil.which(tool, path=Path(sys.executable).parent), *arguments], check=True)

    catalogue = tmp_path / "words.ts"
    run("pyside6-lupdate", "-extensions", "py", ROOT / "gui", ROOT / "engine", "-ts", catalogue)
    blank = r"<source>([^<]*)</source>\s*<translation type=\"unfinished\"></translation>"
    marked = re.sub(
        blank, r"<source>\1</source><translation>«\1»</translation>", catalogue.read_text("utf-8")
    )
    catalogue.write_text(marked, "utf-8")
    (home / "translations").mkdir(parents=True)
    run("pyside6-lrelease", catalogue, "-qm", home / "translations" / "elocute_eo.qm")
    usual = QLocale()
    QLocale.setDefault(QLocale("eo"))
    try:
        learner = open_app()
        texts = {
            w.text()
            for widgets in each_page(learner)
            for w in widgets
            if isinstance(w, QLabel | QAbstractButton)
        }
    finally:
        QLocale.setDefault(usual)
        translate_with(str)
    assert learner.headline == "«In “third”, «/θ/ sounded like /s/».»"
    # Names, and the words and tips of the language that is taught.
    untranslated = {text for text in texts if re.search("[A-Z]", text) and "«" not in text}
    assert {text for text in untranslated if "tongue" not in text} == {"Ana", "Elocute"}
