"""The scorer's training examples, with errors planted in natives and in learners."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from engine.acoustic.sound import Sound
from engine.audio.units import Floats, Ints
from engine.decode.transcript import SpokenWord, align_reading
from engine.scoring.features import Describer, PhoneFeatures
from engine.scoring.learned import Output
from engine.text.language import Language
from engine.text.script import Token, Word
from engine.training.alignment import IGNORED
from engine.training.corpus import Recording
from engine.training.frames import Phrase
from engine.training.hearing import Hearing
from engine.training.labels import lower_sentence, mark_planted, word_labels
from engine.training.planting import Plant, Planter
from engine.training.splicing import splice

_SPLICED_SHARE = 0.6
# Many voices teach more than long readings. An unrated speaker with fewer words is heard twice.
_WORDS_OF_A_SPEAKER = 350


class View(IntEnum):
    """How the acoustic model knew a speaker. The scorer is told, and at run time all are new.

    The model is far surer of the right phones of speakers that it trained on. A scorer that took
    those for new speakers would be harsh on real ones, and the withheld alone are too few.
    """

    NEW_SPEAKER = 0
    KNOWN_SPEAKER = 1
    YOUNG_MODEL = 2


@dataclass(frozen=True)
class Example:
    speaker: str
    view: View
    rated: bool
    planted: bool
    as_rated: bool  # the very audio and phones that the experts judged
    features: PhoneFeatures
    labels: Floats
    heard: Ints


class ExampleMaker:
    def __init__(self, hearing: Hearing, language: Language, describer: Describer, young: bool) -> None:
        self._young = young
        self._hearing, self._language, self._describer = hearing, language, describer
        self._planter = Planter(language)
        self._words = Counter[str]()
        for recording in hearing.recordings:
            self._words[recording.speaker] += len(recording.tokens)

    def make(self) -> list[Example]:
        usable = [
            r for r in self._hearing.recordings if (r.ratings if self._young else r.native or r.foreign)
        ]
        return self._hearing.each("scorer examples", usable, self._examples)

    def _plan(self, recording: Recording, rng: np.random.Generator) -> list[tuple[Phrase, bool]]:
        """What to hear, and whether on another microphone."""
        hearing = self._hearing
        if recording.ratings:
            plan = [(hearing.whole(recording), augment) for augment in (False, True, True)[: 3 - self._young]]
        else:
            share = _WORDS_OF_A_SPEAKER / self._words[recording.speaker]
            augments = (False, True) if share > 1 else (rng.random() < 0.6,)
            plan = [(p, a) for a in augments for p in hearing.phrases(recording, rng) if rng.random() < share]
        return [*plan, (hearing.single_word(recording, rng), rng.random() < 0.6)]

    def _examples(self, recording: Recording, rng: np.random.Generator) -> list[Example]:
        examples = []
        for phrase, augment in self._plan(recording, rng):
            sound = self._hearing.hear(phrase, rng, augment)
            tokens = recording.tokens[phrase.tokens]
            # Users' texts are read by the lexicon, which often differs from the experts' phones.
            from_lexicon = self._from_lexicon(tokens) if recording.ratings else tokens
            texts = [tokens, from_lexicon] if recording.ratings else [tokens]
            for text in [texts[rng.integers(len(texts))]] if augment else texts:
                example, words = self._example(phrase, sound, text, {})
                as_rated = bool(recording.ratings) and text is tokens and not augment and len(tokens) > 1
                examples += [replace(example, as_rated=as_rated)] if example else []
            if example and (recording.native or recording.ratings):
                examples += self._planted(phrase, sound, words, rng)
        return examples

    def _from_lexicon(self, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        return tuple(Token(t.span, ((self._language.word(t.readings[0][0].text),),)) for t in tokens)

    def _planted(
        self, phrase: Phrase, sound: Sound, words: list[SpokenWord], rng: np.random.Generator
    ) -> list[Example]:
        if [word.token for word in words] != list(range(phrase.tokens.stop - phrase.tokens.start)):
            return []
        plants = {}
        for word in words:
            labels = word_labels(
                phrase.recording, phrase.tokens.start + word.token, word.pronunciation, False
            )
            if not word.word.guessed and (labels[:, Output.PHONE] >= 0.9).all():
                accepted = self._language.word(word.word.text).pronunciations
                if plant := self._planter.plant(word.pronunciation, accepted, rng):
                    plants[word.token] = plant
        versions = [(sound, plants)]
        if phrase.recording.native and len(words) > 1 and rng.random() < _SPLICED_SHARE:
            order, spliced = splice(len(sound.features), words, self._language.phones, rng)
            versions += [(self._hearing.hear_again(sound, order), spliced)] if spliced else []
        return [
            example
            for heard, errors in versions
            if errors and (example := self._example(phrase, heard, _asked(words, errors), errors)[0])
        ]

    def _example(
        self, phrase: Phrase, sound: Sound, text: tuple[Token, ...], plants: dict[int, Plant]
    ) -> tuple[Example | None, list[SpokenWord]]:
        recording, phones = phrase.recording, self._language.phones
        transcript = align_reading(sound.posteriors.emissions, text, phones)
        if not transcript.words:
            return None, []
        features = self._describer.describe(transcript, sound)
        rows: list[Floats] = []
        said = {}
        for word in transcript.words:
            labels = word_labels(
                recording, phrase.tokens.start + word.token, word.pronunciation, len(text) == 1
            )
            if plant := plants.get(word.token):
                labels = mark_planted(labels, plant.position)
                if plant.position is not None:
                    said[sum(map(len, rows)) + plant.position] = plant.said
            rows.append(labels)
        labels = np.concatenate(rows)
        lower_sentence(labels, len(said) / len(labels))
        heard = np.where(labels[:, Output.WRONG] == 0, features.phones, IGNORED).astype(np.int32)
        heard[list(said)] = list(said.values())
        features = replace(features, values=features.values.astype(np.float16))  # halves the memory
        view = (
            View.YOUNG_MODEL
            if self._young
            else View.NEW_SPEAKER
            if recording.withheld
            else View.KNOWN_SPEAKER
        )
        rated = bool(recording.ratings)
        return Example(
            recording.speaker, view, rated, bool(plants), False, features, labels, heard
        ), transcript.words


def _asked(words: list[SpokenWord], plants: dict[int, Plant]) -> tuple[Token, ...]:
    """A text pinned to what was said, but for the planted errors."""
    forms = [plants[word.token].asked if word.token in plants else word.pronunciation for word in words]
    return tuple(
        Token((0, 0), ((Word("", (form,), w.word.guessed),),)) for form, w in zip(forms, words, strict=True)
    )
