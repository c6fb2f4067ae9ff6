"""Ever new tries at one phrase, among which the scorer chooses."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from engine.assessment import Assessment
from engine.audio.units import Samples, faded, to_samples
from engine.text.language import Language
from engine.text.pins import pin
from engine.tutor import Tutor
from engine.voice.catalogue import catalogues
from engine.voice.phrases import Phrase, split_phrases
from engine.voice.piper import MARGIN, Piper

_PACES = (1.0, 0.9, 1.1, 0.8, 1.0)
_IN_A_CARRIER = 0.85  # of the usual length: drawn out, "bed" turns into "bad"
_REACH_INTO_PAUSES, _FADE = 0.08, 0.012  # seconds


def tries(piper: Piper, tutor: Tutor, phrase: Phrase) -> Iterator[Samples]:
    """The voices learnt from books and mumble a lone short word, so it is cut out of a sentence."""
    language, word = tutor.language, phrase.words[0][0]
    carriers = catalogues()[language.code].carriers if len(phrase.words) == 1 else []
    short = sum(map(language.phones.is_vowel, word.pronunciations[0])) < 2
    insist: set[tuple[str, str]] = set()
    for pace, carrier in zip(cycle(_PACES), cycle([*carriers, ""] if short else ["", *carriers])):
        if not carrier:
            yield (samples := piper.say(phrase, pace, insist))
            insist |= _replaced(tutor.score(samples, phrase.script), language)
            continue
        script = language.read(carrier.format(pin(word.text, word.pronunciations[0])))
        samples = piper.say(split_phrases(script)[0], pace * _IN_A_CARRIER)
        words = [said for said in tutor.score(samples, script).words if not said.miscue]
        if len(words) == 3:
            before, inside, after = words
            start = max(before.end or 0, (inside.start or 0) - _REACH_INTO_PAUSES)
            end = min(after.start or 0, (inside.end or 0) + _REACH_INTO_PAUSES)
            yield np.pad(faded(samples[to_samples(start) : to_samples(end + _FADE)], _FADE), MARGIN)


def _replaced(result: Assessment, language: Language) -> set[tuple[str, str]]:
    """A voice may say a familiar word its own way: the British one turns "shedule" into "skedule"."""
    return {
        (word.text or "", phone.phone)
        for word in result.words
        for phone in word.phones
        if phone.flagged_from == 1 and phone.heard and not language.phones.is_vowel(phone.phone)
    }
