import pytest

from engine.text.language import Language, language_names
from gui.mouth import Mouth


@pytest.mark.parametrize("code", language_names())
def test_every_sound_is_drawn_unlike_those_that_it_is_confused_with(qtbot, code):
    language = Language(code)
    mouth, phones = Mouth(), language.phones
    qtbot.addWidget(mouth)

    def picture(phone):
        mouth.show_sound(phones.ipa(phone), language)
        return mouth.grab().toImage()

    pairs = [(phone, other) for phone in phones.symbols[1:] for other in phones.confused_with(phone)]
    assert [pair for pair in pairs if picture(pair[0]) == picture(pair[1])] == []
