"""Every sound, coloured by mastery, and how to make the chosen one."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout

from engine.coaching.mastery import Mastery, weakest_first
from engine.coaching.overview import Overview
from engine.coaching.sounds import articulation
from engine.wording import tr
from gui.layouts import Card, column, empty, row
from gui.sound_picture import SoundPicture
from gui.theme import LARGE, MARGIN, SMALL
from gui.widgets import Button, label, set_state, show_text

_COLUMNS = 8
_LOOKS = {  # a tone, and a sign for those who cannot see it
    Mastery.UNTRIED: ("", ""),
    Mastery.MASTERED: ("good", "✓"),
    Mastery.LEARNING: ("borderline", "~"),
    Mastery.WEAK: ("bad", "!"),
}


class SoundChart(Card):
    practise = Signal(object)  # a SoundRecord

    def __init__(self) -> None:
        super().__init__()
        self.tiles: dict[str, Button] = {}
        self._overview: Overview | None = None
        self._chosen = ""
        self._names = {
            Mastery.MASTERED: tr("good"),
            Mastery.LEARNING: tr("almost"),
            Mastery.WEAK: tr("weak"),
            Mastery.UNTRIED: tr("plain: too new"),
        }
        self._grid, self._group = QGridLayout(), QButtonGroup(self)
        self._grid.setSpacing(4)
        self._picture, self._tip, self.tally = (
            SoundPicture(),
            label(size=SMALL, wrap=True),
            label(size=SMALL, bold=True, wrap=True),
        )
        self.start = Button(tr("Practise this sound"), self._start, size=SMALL)
        keys = {mastery: label(size=SMALL) for mastery in self._names}
        for mastery, key in keys.items():
            show_text(key, f"{_LOOKS[mastery][1]} {self._names[mastery]}", _LOOKS[mastery][0])
        heading = row(label(tr("Your sounds"), LARGE, bold=True), None, *keys.values(), gap=MARGIN)
        chosen = column(row(self._picture, column(self.tally, None, self.start)), self._tip, None, gap=2)
        self.fill(column(heading, row((column(self._grid, None), 5), (chosen, 4), gap=MARGIN), gap=4))

    def show_sounds(self, overview: Overview) -> None:
        self._overview = overview
        if self.tiles.keys() != overview.sounds.keys():  # another language
            empty(self._grid)
            self.tiles, self._chosen = {}, ""
        for number, (phone, record) in enumerate(overview.sounds.items()):
            if phone not in self.tiles:
                self.tiles[phone] = tile = Button("", partial(self._choose, phone))
                tile.setCheckable(True)
                tile.setObjectName("tile")
                self._group.addButton(tile)
                self._grid.addWidget(tile, *divmod(number, _COLUMNS))
            ipa, (tone, sign), tile = (
                overview.language.ipa("", (phone,))[0],
                _LOOKS[record.mastery],
                self.tiles[phone],
            )
            tile.set_face(f"{ipa} {sign}".strip())
            tile.setAccessibleName(
                f"{articulation(ipa, overview.language).words}: {self._names[record.mastery]}"
            )
            set_state(tile, "tone", tone)
        self._choose(
            next(
                (record.phone for record in weakest_first(overview.sounds)),
                self._chosen or next(iter(self.tiles)),
            )
        )

    def _choose(self, phone: str) -> None:
        if overview := self._overview:
            self._chosen, record, language = phone, overview.sounds[phone], overview.language
            ipa = language.ipa("", (phone,))[0]
            self.tiles[phone].setChecked(True)
            self._picture.show_sound("/{0}/", ipa, language)
            self._tip.setText(articulation(ipa, language).tip)
            tally = tr("Right in recent words: {0} of {1}") if record.tries else tr("Not tried yet.")
            self.tally.setText(tally.format(len(record.tries) - record.misses, len(record.tries)))

    def _start(self) -> None:
        if self._overview:
            self.practise.emit(self._overview.sounds[self._chosen])
