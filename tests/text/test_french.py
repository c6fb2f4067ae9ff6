import pytest

from engine.text.language import language_of
from tests.text.support import forms, likeliest, sounds

FRENCH = language_of("fr")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("l'ami qu’il aime aujourd'hui", "lami kil ɛm oʒuʁdɥi"),
        ("les amis, les oiseaux, les yeux", "lez ami lez wazo lez jø"),
        ("les haricots, les onze, les hommes", "le aʁiko le ɔ̃z lez ɔm"),
        ("un bon ami et un chat", "ɛ̃ bɔn ami e ɛ̃ ʃa"),
        ("sont-ils allés", "sɔ̃t il ale"),
        ("dit-il, pensent-elles, vas-y", "dit il pɑ̃st ɛl vaz i"),
        ("a-t-il six enfants, six chats ou six", "a til siz ɑ̃fɑ̃ si ʃa u sis"),
        ("c'est à l'est", "sɛt a lɛst"),
        ("Ecole sœur", "ekɔl sœʁ"),
        ("SNCF", "ɛsɛnseɛf"),
        ("un ploutard", "ɛ̃ plutaʁ"),
    ],
)
def test_the_likeliest_reading(text, said):
    assert likeliest(FRENCH, text) == said
    assert not any(word.guessed for word in FRENCH.read(text).words)


def test_a_liaison_is_required_optional_or_forbidden():
    assert all(said.endswith("z") for said in sounds(FRENCH, "les amis"))
    assert sounds(FRENCH, "pas encore") == {"p a", "p a z"}
    for text in ("et elle", "pas, encore", "des héros", "les chats"):
        assert not any(said[-1] in "zt" for said in sounds(FRENCH, text)), text


def test_a_schwa_may_go_unless_it_is_needed():
    assert sounds(FRENCH, "samedi") == {"s a m ə d i", "s a m d i"}
    assert sounds(FRENCH, "le chat") == {"l ə", "l"}
    assert sounds(FRENCH, "le") == {"l ə"}
    assert sounds(FRENCH, "vendredi") == {"v ɑ̃ d ʁ ə d i"}
    assert sounds(FRENCH, "rouge") == {"ʁ u ʒ", "ʁ u ʒ ə"}


@pytest.mark.parametrize(
    ("text", "written", "accepted"),
    [
        ("71 ans", "71", ["soixante et onze", "septante et un"]),
        ("21 filles", "21", ["vingt et une"]),
        ("en 1998", "1998", ["mille neuf cent quatre vingt dix huit", "dix neuf cent quatre vingt dix huit"]),
        ("1\u202f500 km", "1\u202f500 km", ["mille cinq cents kilomètres"]),
        ("ça fait 4,50 €", "4,50 €", ["quatre euros cinquante"]),
        ("à 14h45", "14h45", ["quatorze heures quarante cinq", "trois heures moins le quart"]),
        ("à 12 h", "12 h", ["douze heures", "midi"]),
        ("le 1er mai", "1er", ["premier"]),
        ("le XIXe siècle", "XIXe", ["dix neuvième"]),
        ("Louis XIV", "XIV", ["quatorze"]),
        ("M. Dupont", "M.", ["monsieur"]),
    ],
)
def test_written_forms(text, written, accepted):
    script = FRENCH.read(text)
    assert set(accepted) <= set(forms(script, written))
    assert len(script.sentences) == 1


def test_sentences_end_at_spaced_marks_and_closing_quotes():
    script = FRENCH.read("Tu viens ? « Oui, j'arrive ! » Il sort.")
    assert [script.written[slice(*span)] for span in script.sentences] == [
        "Tu viens ?",
        "« Oui, j'arrive ! »",
        "Il sort.",
    ]
