from engine.assessment import PhoneResult
from engine.decode.transcript import SpokenWord
from engine.take.variants import among_variants
from engine.text.language import language_of

SPANISH = language_of("es")


def judged(text, said, rival):
    """The last phone of the form `said`, when it is flagged and sounds most like `rival`."""
    form, number = tuple(said.split()), SPANISH.phones.number
    word = SpokenWord(0, SPANISH.word(text), form, ((0, 3),) * len(form), ())
    phones = [PhoneResult(symbol, 0, 1, 90, None, None, True) for symbol in form[:-1]]
    phones.append(PhoneResult(form[-1], 0, 1, 10, 1, rival, True))
    last = among_variants(word, phones, [number(rival)] * len(form), SPANISH.phones)[-1]
    return last.phone, last.flagged_from


def test_a_sound_between_two_right_ones_is_not_flagged():
    assert judged("luz", "l u θ", "s") == ("θ", None)
    assert judged("luz", "l u θ", "t") == ("θ", 1)
    assert judged("tus", "t u s", "θ") == ("s", 1)


def test_an_english_r_is_set_against_the_usual_form():
    assert judged("por", "p o r", "ɹ") == ("ɾ", 1)
    assert judged("por", "p o r", "x") == ("r", 1)
