"""What to tell a learner about a word, in plain words."""

from engine.assessment import Assessment, Mark, PhoneResult, WordResult
from engine.text.phones import PhoneSet


def phone_remark(phone: PhoneResult, phones: PhoneSet) -> str:
    """About a phone that was flagged."""
    sound = f"/{phones.ipa(phone.phone)}/"
    if phone.heard is None:
        return f"{sound} was not clear"
    return f"{sound} sounded like /{phones.ipa(phone.heard)}/" if phone.heard else f"{sound} was missing"


def word_remarks(word: WordResult, strictness: int, phones: PhoneSet) -> list[str]:
    if word.miscue:
        return [{"omitted": "not read", "repeated": "said twice", "inserted": "not in the text"}[word.miscue]]
    if word.guessed:
        return ["not in the dictionary, so not judged"]
    remarks = [
        phone_remark(phone, phones) for phone in word.phones if phone.mark(strictness) is Mark.MISPRONOUNCED
    ]
    for added in word.added:
        inside = added.before < len(word.phones)
        place = f"before /{phones.ipa(word.phones[added.before].phone)}/" if inside else "at the end"
        remarks.append(f"there was an extra vowel {place}")
    if word.stress and word.stress.misplaced:
        vowels = [i for i, phone in enumerate(word.phones) if phones.is_vowel(phone.phone)]
        expected, heard = (
            _ordinal(vowels.index(i or 0) + 1) for i in (word.stress.expected, word.stress.heard)
        )
        remarks.append(f"stress the {expected} syllable, not the {heard}")
    return remarks


def band_remark(result: Assessment, phones: PhoneSet) -> str | None:
    unheard = {
        f"/{phones.ipa(phone.phone)}/"
        for word in result.words
        for phone in word.phones
        if not phone.judged and not word.guessed
    }
    return (
        f"Not judged, as this microphone cuts off high sounds: {', '.join(sorted(unheard))}."
        if unheard
        else None
    )


def _ordinal(number: int) -> str:
    return ("first", "second", "third")[number - 1] if number <= 3 else f"{number}th"
