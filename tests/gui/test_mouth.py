from gui.mouth import Mouth


def test_every_sound_is_drawn_unlike_those_that_it_is_confused_with(qtbot, english):
    mouth, phones = Mouth(), english.phones
    qtbot.addWidget(mouth)

    def picture(phone):
        mouth.show_sound(phones.ipa(phone), english)
        return mouth.grab().toImage()

    pairs = [(phone, other) for phone in phones.symbols[1:] for other in phones.confused_with(phone)]
    assert [pair for pair in pairs if picture(pair[0]) == picture(pair[1])] == []
