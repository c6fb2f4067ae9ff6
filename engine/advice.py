"""What to tell a learner about a word, in plain words."""

from engine.assessment import ESTIMATE, Assessment, WordResult
from engine.coaching.mistakes import Fault, Mistake, word_mistakes
from engine.course.activity import Activity
from engine.text.language import Language
from engine.wording import tr


def remark(mistake: Mistake, language: Language) -> str:
    sounds = mistake.sounds(language)
    match mistake.fault:
        case Fault.STRESS:
            right, wrong = (mistake.syllables(language)[number] for number in mistake.stressed(language))
            return tr("stress “{right}”, not “{wrong}”").format(right=right, wrong=wrong)
        case Fault.EXTRA if mistake.phone == len(mistake.word.phones):
            return tr("there was an extra vowel at the end")
        case Fault.EXTRA:
            return tr("there was an extra vowel before /{0}/").format(*sounds)
        case Fault.SOUND if mistake.heard is None:
            return tr("/{0}/ was not clear").format(*sounds)
        case Fault.SOUND:
            return (tr("/{0}/ sounded like /{1}/") if mistake.heard else tr("/{0}/ was missing")).format(
                *sounds
            )


def headline(mistake: Mistake, language: Language) -> str:
    return tr("In “{word}”, {remark}.").format(word=mistake.word.text, remark=remark(mistake, language))


def word_remarks(word: WordResult, strictness: int, language: Language) -> list[str]:
    if word.miscue:
        miscues = {"omitted": tr("not read"), "repeated": tr("said twice"), "inserted": tr("not in the text")}
        return [miscues[word.miscue]]
    if word.guessed:
        return [tr("not in the dictionary, so not judged")]
    return [remark(mistake, language) for mistake in word_mistakes(word, 0, strictness)]


def band_remark(result: Assessment, language: Language) -> str | None:
    unheard = {
        f"/{language.phones.ipa(phone.phone)}/"
        for word in result.words
        for phone in word.phones
        if not phone.judged and not word.guessed
    }
    message = tr("Not judged, as this microphone cuts off high sounds: {0}.")
    return message.format(", ".join(sorted(unheard))) if unheard else None


def focus_remark(result: Assessment, activity: Activity, strictness: int, language: Language) -> str | None:
    """Why a good grade does not pass."""
    missed = language.ipa("", activity.missed_focus(result, strictness))
    if not missed or (result.grade or 0) < activity.pass_grade:
        return None
    return tr("To pass, {0} must be right.").format(", ".join(f"/{ipa}/" for ipa in missed))


def graded_by(model: str, estimated: bool) -> str:
    return tr("Graded by the {0} model").format(model) + f". {tr(ESTIMATE)}" * estimated
