"""A take's mistakes, and which of them matter most."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from engine.assessment import LEVELS, Assessment, Mark, WordResult
from engine.text.language import Language
from engine.text.phones import bare

MOST_CARDS = 3


class Fault(StrEnum):
    SOUND = "sound"
    EXTRA = "extra"
    STRESS = "stress"


Flag = tuple[int, Fault, int]  # a word's place in the result, what is wrong, and at which of its phones


@dataclass(frozen=True)
class Mistake:
    fault: Fault
    place: int
    word: WordResult
    phone: int  # for an extra vowel, the phone that it came before
    heard: str | None = None

    @property
    def flag(self) -> Flag:
        return self.place, self.fault, self.phone

    @property
    def expected(self) -> str:
        """For an extra vowel, the sound beside it."""
        return self.word.phones[self._shown].phone

    @property
    def kind(self) -> tuple[Fault, str]:
        """Mistakes of one kind need the same advice."""
        return self.fault, bare(self.expected) if self.fault is Fault.SOUND else ""

    def sounds(self, language: Language) -> tuple[str, str]:
        """What was expected and what was heard, in IPA. The second is empty if nothing clear was."""
        expected = language.ipa(self.word.text or "", self.word.said)[self._shown]
        return expected, language.ipa("", (self.heard,))[0] if self.heard else ""

    def syllables(self, language: Language) -> list[str]:
        return language.syllables(self.word.text or "", self.word.said)

    def stressed(self, language: Language) -> tuple[int, int]:
        """The syllable to stress, and the one that was."""
        vowels = [i for i, phone in enumerate(self.word.said) if language.phones.is_vowel(phone)]
        heard = self.word.stress.heard if self.word.stress else None
        return vowels.index(self.phone), vowels.index(self.phone if heard is None else heard)

    @property
    def _shown(self) -> int:
        return min(self.phone, len(self.word.phones) - 1)


def word_mistakes(word: WordResult, place: int, strictness: int) -> list[Mistake]:
    if word.miscue or word.guessed:
        return []
    mistakes = [
        Mistake(Fault.SOUND, place, word, number, phone.heard)
        for number, phone in enumerate(word.phones if word.flagged_from else ())
        if phone.mark(strictness) is Mark.MISPRONOUNCED
    ]
    mistakes += [Mistake(Fault.EXTRA, place, word, added.before, added.phone) for added in word.added]
    if word.stress and word.stress.misplaced:
        mistakes.append(Mistake(Fault.STRESS, place, word, word.stress.expected))
    return mistakes


def all_mistakes(result: Assessment, strictness: int) -> list[Mistake]:
    return [m for place, word in enumerate(result.words) for m in word_mistakes(word, place, strictness)]


def main_mistakes(mistakes: list[Mistake], focus: Collection[str]) -> list[Mistake]:
    """The clearest case of each of the kinds that matter most. A kind gains by each repetition."""
    kinds = defaultdict(list)
    for mistake in sorted(mistakes, key=_weight, reverse=True):
        kinds[mistake.kind].append(mistake)

    def importance(kind: tuple[Fault, str]) -> tuple[bool, float]:
        return kind[1] in focus, sum(_weight(m) / rank for rank, m in enumerate(kinds[kind], start=1))

    leaders: list[Mistake] = []
    crowded = []  # one bad word must not fill every card
    for kind in sorted(kinds, key=importance, reverse=True):
        taken = {leader.place for leader in leaders}
        if case := next((m for m in kinds[kind] if m.place not in taken), None):
            leaders.append(case)
        else:
            crowded.append(kinds[kind][0])
    return [*leaders, *crowded][:MOST_CARDS]


def _weight(mistake: Mistake) -> float:
    """Higher the surer the flag, if the sound heard can be named, and in a word that suffers."""
    if mistake.fault is not Fault.SOUND:
        return 0.9
    sureness = 1 - (mistake.word.phones[mistake.phone].flagged_from or LEVELS) / LEVELS
    damage = 1 - (mistake.word.score or 0) / 100
    weak_vowel = mistake.expected.endswith("0")
    return (sureness + damage + 0.3 * (mistake.heard is not None)) * (0.6 if weak_vowel else 1)


def without_flags(result: Assessment, flags: Collection[Flag]) -> Assessment:
    for place, fault, number in flags:
        word = result.words[place]
        if fault is Fault.SOUND:
            cleared = replace(word.phones[number], flagged_from=None, heard=None)
            phones = (*word.phones[:number], cleared, *word.phones[number + 1 :])
            lowest = min((phone.flagged_from for phone in phones if phone.flagged_from), default=None)
            word = replace(word, phones=phones, flagged_from=lowest)
        elif fault is Fault.EXTRA:
            word = replace(word, added=tuple(sound for sound in word.added if sound.before != number))
        else:
            word = replace(word, stress=None)
        result = replace(result, words=(*result.words[:place], word, *result.words[place + 1 :]))
    return result
