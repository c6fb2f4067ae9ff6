"""Picks or builds one word's pronunciation."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from engine.coaching.sounds import articulation
from engine.course.activity import Line
from engine.text.language import Language
from engine.text.phones import Pronunciation, bare, is_stressed
from engine.text.pins import pin
from engine.voice.catalogue import has_voice
from engine.wording import tr
from gui.layouts import column, empty, row
from gui.models.narrator import Narrator
from gui.theme import SENTENCE, SMALL
from gui.widgets import Button, label

_COLUMNS, _MOST_VARIANTS = 11, 5


class PronunciationDialog(QDialog):
    """`use` is given the phones, or none for the dictionary's, and whether they are for the whole lesson."""

    def __init__(
        self,
        parent: QWidget,
        word: str,
        said: Pronunciation,
        variants: tuple[Pronunciation, ...],
        language: Language,
        narrator: Narrator,
        use: Callable[[Pronunciation, bool], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Pronunciation"))
        self._word, self._language, self._use = word, language, use
        self.said: Pronunciation = ()
        self.shown, self._syllables = label(size=SENTENCE, wrap=True), row()
        self.variants = [
            Button(self._written(each), partial(self._set, each)) for each in variants[:_MOST_VARIANTS]
        ]
        self.sounds: dict[str, Button] = {}
        palette = QGridLayout()
        palette.setSpacing(4)
        written: dict[str, str] = {}
        for phone in language.phones.palette:
            written.setdefault(language.ipa("", (phone,))[0], phone)
        for number, (ipa, phone) in enumerate(written.items()):
            self.sounds[ipa] = tile = Button(
                ipa, partial(self._add, phone), articulation(ipa, language).words
            )
            tile.setObjectName("tile")
            tile.setAccessibleDescription(articulation(ipa, language).words)
            palette.addWidget(tile, *divmod(number, _COLUMNS))
        self.hear = Button(
            tr("Hear it"), lambda: narrator.say(Line(pin(word, self.said)), language.code), shape="play"
        )
        self.back = Button(tr("Delete a sound"), lambda: self._set(self.said[:-1]))
        self.clear = Button(tr("Clear"), lambda: self._set(()))
        self.here = Button(tr("Use here"), lambda: self._finish(self.said, False)).set_primary()
        self.everywhere = Button(tr("Use in the whole lesson"), lambda: self._finish(self.said, True))
        self.unpin = Button(tr("Accept any"), lambda: self._finish((), False), tr("As the dictionary has it"))
        layout = column(
            row(label(word, SENTENCE, bold=True), (self.shown, 1), gap=24),
            row(label(tr("Pick one:"), SMALL, "muted"), *self.variants, None),
            row(label(tr("Or build it:"), SMALL, "muted"), self.back, self.clear, None, self.hear),
            palette,
            row(label(tr("Stress:"), SMALL, "muted"), self._syllables, None),
            row(self.unpin, None, Button(tr("Cancel"), self.reject), self.everywhere, self.here),
        )
        layout.setContentsMargins(16, 8, 16, 16)
        self.setLayout(layout)
        self.hear.setVisible(has_voice(language.code))
        self._set(said)

    def _written(self, said: Pronunciation) -> str:
        symbols = zip(said, self._language.ipa(self._word, said), strict=True)
        several = sum(map(self._language.phones.is_vowel, said)) > 1
        return "".join("ˈ" * (several and is_stressed(phone)) + ipa for phone, ipa in symbols)

    def _add(self, phone: str) -> None:
        """The first full vowel takes the stress."""
        unmarked = self._language.phones.is_vowel(phone) and phone == bare(phone)
        stressed = any(map(is_stressed, self.said))
        marked = self._language.phones.with_stress(phone, "2" if stressed else "1") if unmarked else phone
        self._set((*self.said, marked))

    def _stress(self, place: int) -> None:
        self._set(self._language.phones.stressed_at(self.said, place, "2"))

    def _set(self, said: Pronunciation) -> None:
        self.said = said
        self.shown.setText(f"/{self._written(said)}/")
        empty(self._syllables)
        for place, ipa in enumerate(self._language.ipa(self._word, said)):
            if self._language.phones.is_vowel(said[place]):
                self._syllables.addWidget(vowel := Button(ipa, partial(self._stress, place)))
                vowel.setCheckable(True)
                vowel.setChecked(is_stressed(said[place]))
        for button in (self.hear, self.back, self.here, self.everywhere):
            button.setEnabled(bool(said))

    def _finish(self, said: Pronunciation, everywhere: bool) -> None:
        self.accept()
        self._use(said, everywhere)
