"""A Piper voice. It is given our own phones, so it says what the learner is shown."""

import re
from collections.abc import Collection

import numpy as np

from engine.acoustic.runtime import open_network
from engine.audio.files import Converter
from engine.audio.units import Samples, to_samples
from engine.errors import NoVoiceError
from engine.text.language import Language
from engine.text.phones import Pronunciation, bare
from engine.text.script import Word
from engine.voice.catalogue import catalogues, voice_download
from engine.voice.phrases import Phrase

_RATE = 22_050
_VARIETY = 0.35  # of timbre and of timing; Piper's own 0.7 slurs more
_PEAK = 0.7
MARGIN = to_samples(0.1)
_STRESS_MARKS = {"1": "ˈ", "2": "ˌ"}


class Piper:
    def __init__(self, accent: str) -> None:
        path = voice_download(accent).path
        if not path.exists():
            raise NoVoiceError("The voice for this text is not installed.", accent)
        try:
            self._network = open_network(path)
        except Exception as error:  # onnxruntime's errors share no narrower base class
            raise NoVoiceError("The voice is damaged. Install it again.", accent) from error
        self._rules = catalogues()[accent]
        self._voice, self._small = self._rules.voices[accent], set(self._rules.small.split())
        self._language = Language(self._rules.written_as)

    def say(self, phrase: Phrase, slower: float = 1, insist: Collection[tuple[str, str]] = ()) -> Samples:
        """Each rendition differs a little. `insist` holds words, each with a phone to lean on."""
        following = [*(word.pronunciations[0][0] for word, _ in phrase.words[1:]), ""]
        spelled = " ".join(
            self._spell(word, "" if mark else phone, insist) + mark
            for (word, mark), phone in zip(phrase.words, following, strict=True)
        )
        numbers = [self._rules.symbols.index(symbol) for symbol in f"^_{'_'.join(spelled)}_$"]
        scales = np.array([_VARIETY, self._voice.slowness * slower, _VARIETY], np.float32)
        inputs = {"input": np.array([numbers]), "input_lengths": np.array([len(numbers)]), "scales": scales}
        samples = Converter(_RATE).convert(self._network.run(None, inputs)[0].ravel(), last=True)
        return np.pad(samples * np.float32(_PEAK / np.abs(samples).max()), MARGIN)

    def _spell(self, word: Word, following: str, insist: Collection[tuple[str, str]]) -> str:
        """`following` is the next word's first phone, or empty before a pause."""
        text, said = word.text.lower(), self._with_stress(word)
        small = bool(following) and text in self._small and not word.pinned
        if small:
            vowel = self._language.phones.is_vowel(following)
            weak = (self._rules.before_vowel if vowel else self._rules.before_consonant).get(text)
            said = tuple(weak.split()) if weak else said
        own = self._voice.phones
        spelled = "".join(
            ("" if small else _STRESS_MARKS.get(phone[-1], ""))
            + (own.get(phone) or own.get(bare(phone)) or ipa) * (1 + ((word.text, phone) in insist))
            for phone, ipa in zip(said, self._language.ipa(text, said), strict=True)
        )
        for pattern, replacement in self._rules.respell:
            spelled = re.sub(pattern, replacement, spelled)
        return spelled

    def _with_stress(self, word: Word) -> Pronunciation:
        """A pin may leave stress out. It is then the dictionary's, or on the first vowel."""
        said, is_vowel = word.pronunciations[0], self._language.phones.is_vowel
        vowels = [i for i, phone in enumerate(said) if is_vowel(phone)]
        unmarked = [i for i in vowels if said[i] == bare(said[i])]
        if not unmarked:
            return said
        stressed = unmarked[0]
        for known in reversed(self._language.lexicon.lookup(word.text.lower())):
            digits = [phone[-1] for phone in known if is_vowel(phone)]
            if len(digits) == len(vowels) and "1" in digits:
                stressed = vowels[digits.index("1")]
                if tuple(map(bare, known)) == said:
                    return known
        lacks_stress = not any(phone.endswith("1") for phone in said)
        return tuple(
            f"{phone}{int(i == stressed and lacks_stress)}" if i in unmarked else phone
            for i, phone in enumerate(said)
        )
