"""The model voice: a teacher's recording, or else a bundled one, or else a synthetic voice."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from engine.assessment import Assessment, Mark
from engine.audio.files import read_audio
from engine.audio.units import Samples, Seconds, to_samples
from engine.course.activity import Line
from engine.errors import ElocuteError, NoVoiceError
from engine.install import COMPACT
from engine.text.language import Language
from engine.text.script import Span
from engine.tutor import Tutor
from engine.voice.phrases import Phrase, split_phrases
from engine.voice.piper import Piper
from engine.voice.synthesis import tries

GOOD_GRADE = 5
_TRIES = 3
_WORD_MARGIN: Seconds = 0.03


@dataclass(frozen=True)
class Rendition:
    samples: Samples
    reading: Assessment  # which says where each word is

    @property
    def faults(self) -> int:
        marks = [p.mark(self.reading.strictness) for word in self.reading.words for p in word.phones]
        return marks.count(Mark.MISPRONOUNCED) + max(0, GOOD_GRADE - (self.reading.grade or 0))

    def word(self, span: Span, text: str) -> Samples | None:
        """`text` picks one of the words that an item such as "8:15" is spoken as."""
        words = [word for word in self.reading.words if _within(word.span, span) and not word.miscue]
        words = [word for word in words if word.text == text][:1] or words
        if not words:
            return None
        start, end = (words[0].start or 0) - _WORD_MARGIN, (words[-1].end or 0) + _WORD_MARGIN
        return self.samples[max(0, to_samples(start)) : to_samples(end)]


def _within(inner: Span | None, outer: Span) -> bool:
    return inner is not None and outer[0] <= inner[0] < outer[1]


def bundled_folder(language: Language) -> Path:
    return language.folder / "speech" / language.code


class Speaker:
    """Speaks in one accent. Raises NoVoiceError where it would need a voice that is not installed."""

    def __init__(self, accent: str) -> None:
        self._tutor = Tutor(accent, COMPACT)
        self._phrase = lru_cache(maxsize=64)(self._render)
        self._recording = lru_cache(maxsize=1)(self._hear_recording)
        self._phrases = lru_cache(maxsize=4)(lambda text: split_phrases(self._tutor.language.read(text)))

    def parts(self, line: Line) -> int:
        """A long text comes in parts, so that the first can play while the next is made."""
        return 1 if line.recording else len(self._phrases(line.text))

    def render(self, line: Line, part: int) -> Rendition:
        if line.recording:
            changed = line.recording.stat().st_mtime if line.recording.exists() else 0
            return self._recording(line.recording, changed, line.text)
        return self._phrase(self._phrases(line.text)[part])

    def say(self, line: Line, part: int) -> Samples:
        """A word from a sentence is cut out of it if the teacher recorded that, or if there is no voice."""
        if line.source and line.source[0].recording:
            return self.word(*line.source)
        try:
            return self.render(line, part).samples
        except NoVoiceError:
            if not line.source:
                raise
            return self.word(*line.source)

    def word(self, line: Line, span: Span, text: str) -> Samples:
        """As it is said within the line."""
        if line.source:  # the line is that one word
            return self.say(line, 0)
        if line.recording and (recorded := self.render(line, 0).word(span, text)) is not None:
            return recorded
        for phrase in self._phrases(line.text):
            if any(_within(token.span, span) for token in phrase.script.tokens):
                rendition = self._phrase(phrase)
                cut = rendition.word(span, text) if len(phrase.words) > 1 else None
                return rendition.samples if cut is None else cut
        raise ElocuteError(f"“{text}” is not in this text.")

    @cached_property
    def _piper(self) -> Piper:
        return Piper(self._tutor.language.code)

    def _render(self, phrase: Phrase) -> Rendition:
        """A synthetic voice slips now and then, so the scorer checks it and it may try again."""
        if (bundled := bundled_folder(self._tutor.language) / phrase.file_name).exists():
            samples = read_audio(bundled)
            return Rendition(samples, self._tutor.score(samples, phrase.script))
        made = []
        for samples in islice(tries(self._piper, self._tutor, phrase), _TRIES):
            made.append(Rendition(samples, self._tutor.score(samples, phrase.script)))
            if not made[-1].faults:
                break
        return min(made, key=lambda rendition: rendition.faults)

    def _hear_recording(self, path: Path, _changed: float, text: str) -> Rendition:
        samples = read_audio(path)
        any_accent = Language(self._tutor.language.folder.name)
        return Rendition(samples, self._tutor.score(samples, any_accent.read(text)))
