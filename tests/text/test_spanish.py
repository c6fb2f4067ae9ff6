import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ElocuteError
from engine.text.language import language_of
from engine.text.phones import is_stressed
from tests.text.support import forms, likeliest, sounds

SPANISH = language_of("es")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("pero, perro", "peɾo pˈero"),
        ("Enrique alrededor", "enrˈike alrededˈoɾ"),
        ("guerra pingüino gente", "ɡˈera pinɡwˈino xˈente"),
        ("vaca huevo hielo", "bˈaka wˈebo ʝˈelo"),
        ("ciudad muy día oír", "θjudˈad muj dˈia oˈiɾ"),
        ("canto cantó cantar cantan Uruguay", "kˈanto kantˈo kantˈaɾ kˈantan uɾuɡwˈaj"),
        ("examen México ¿año?", "eksˈamen mˈexiko ˈaɲo"),
        ("Mª dijoː sí", "maɾˈia dˈixo si"),
        ("DNI", "deenei"),
    ],
)
def test_spelling_gives_the_sounds_and_the_stress(text, said):
    assert likeliest(SPANISH, text) == said
    assert not any(word.guessed for word in SPANISH.read(text).words)


@pytest.mark.parametrize(("code", "shown"), [("es", "θ"), ("es-ES", "θ"), ("es-419", "s")])
def test_every_accent_accepts_seseo_distincion_and_yeismo(code, shown):
    language = language_of(code)
    assert sounds(language, "caza") == {"k ˈa θ a", "k ˈa s a"}
    assert sounds(language, "casa") == {"k ˈa s a"}
    assert sounds(language, "calle") == {"k ˈa ʝ e", "k ˈa ʎ e", "k ˈa ʃ e"}
    assert likeliest(language, "luz") == f"lu{shown}"


@pytest.mark.parametrize(
    ("text", "written", "accepted"),
    [
        ("21 años", "21", ["veintiún", "veintiuna"]),
        ("200 casas", "200", ["doscientas"]),
        ("son 21.000", "21.000", ["veintiún mil"]),
        ("en 1998", "1998", ["mil novecientos noventa y ocho"]),
        ("mide 1,75", "1,75", ["uno coma setenta y cinco"]),
        ("cuesta 4,50 €", "4,50 €", ["cuatro euros con cincuenta", "cuatro con cincuenta"]),
        ("a la 1:00", "1:00", ["una", "una en punto"]),
        ("a las 14:45", "14:45", ["tres menos cuarto", "catorce cuarenta y cinco"]),
        ("el 1 de mayo", "1", ["uno", "primero"]),
        ("el 3/5/2020", "3/5/2020", ["tres de mayo de dos mil veinte"]),
        ("la 2.ª vez", "2.ª", ["segunda"]),
        ("el siglo XXI", "XXI", ["veintiuno"]),
        ("hace 25 °C", "25 °C", ["veinticinco grados"]),
        ("la Sra. Ruiz", "Sra.", ["señora"]),
    ],
)
def test_written_forms(text, written, accepted):
    script = SPANISH.read(text)
    assert set(accepted) <= set(forms(script, written))
    assert len(script.sentences) == 1


def test_words_may_run_together_as_natives_run_them():
    assert sounds(SPANISH, "las sillas") == {"l a s", "l a"}
    assert sounds(SPANISH, "las mesas") == {"l a s", "l a"}
    assert sounds(SPANISH, "las casas") == sounds(SPANISH, "las olas") == {"l a s"}
    assert sounds(SPANISH, "lo hice") == {"l o", "l w", "l"}
    assert sounds(SPANISH, "lo vi") == {"l o"}
    assert sounds(SPANISH, "un beso") == {"u n", "u m"}
    assert sounds(SPANISH, "mi amigo") == {"m i", "m j"}
    assert sounds(SPANISH, "cansado") == {"k a n s ˈa d o", "k a n s ˈa o"}


def test_pins_are_ipa_with_its_stress_mark():
    assert likeliest(SPANISH, "x{ˈp e ɾ o} y{n ˈa ð a}") == "pˈeɾo nˈada"
    for foreign in ("P EH1", "p e ɹ o"):
        with pytest.raises(ElocuteError, match="is not a phone"):
            SPANISH.read(f"pero{{{foreign}}}")


def test_syllables_are_cut_as_in_a_dictionary():
    words = ["ins-truc-ción", "a-é-re-o", "gue-rre-ro", "a-ho-ra", "mu-cha-cho", "ciu-dad", "pa-la-bra"]
    for cut in words:
        word = cut.replace("-", "")
        assert SPANISH.syllables(word, SPANISH.word(word).pronunciations[0]) == cut.split("-")


@given(st.text("aeiouáéíóúübcdghjlmnñpqrstxyz", min_size=1, max_size=12))
def test_any_spelling_has_one_stress_at_most_and_syllables_that_make_it_up(word):
    for said in SPANISH.word(word).pronunciations:
        assert sum(map(is_stressed, said)) <= 1
        assert SPANISH.phones.parse(" ".join(said)) == said
        assert "".join(SPANISH.syllables(word, said)) in (word, "".join(SPANISH.ipa(word, said)))
