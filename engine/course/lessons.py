"""A lesson, as docs/teachers.md describes its file."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from engine.text.language import accents_of, known_code, pack_of, phones_of
from engine.text.phones import bare
from engine.text.pins import without_pins
from engine.text.telltales import evident_language

FORMAT = 1
PASS_GRADE = 4
LEVELS = ("beginner", "intermediate", "advanced")
Kind = Literal["read", "passage", "repeat", "pair", "choice", "dialogue"]

_UNPINNED_WORD = re.compile(r"\{[^{}]*\}|(\w+(?:['’]\w+)*)(?!\w|['’]\w|\s?\{)")


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", without_pins(text).casefold()))


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class Reply(Record, frozen=True):
    text: str
    next: str = ""  # a turn's name; without one, the turn that follows
    wrong: bool = False


class Turn(Record, frozen=True):
    """One without replies ends the dialogue."""

    name: str = ""
    prompt: str = ""
    audio: str = ""
    replies: tuple[Reply, ...] = ()


class Exercise(Record, frozen=True):
    stated_kind: Kind | None = msgspec.field(default=None, name="kind")
    title: str = ""
    text: str = ""
    pair: tuple[str, ...] = ()
    prompt: str = ""
    choices: tuple[str, ...] = ()
    answer: str = ""
    instructions: str = ""
    translation: str = ""
    picture: str = ""
    audio: str = ""
    turns: tuple[Turn, ...] = msgspec.field(default=(), name="turn")

    @property
    def kind(self) -> Kind:
        implied: dict[Kind, object] = {"dialogue": self.turns, "choice": self.choices, "pair": self.pair}
        return self.stated_kind or next((kind for kind, content in implied.items() if content), "read")

    @property
    def name(self) -> str:
        """Lists show it, and the history knows the exercise by it, wherever it moves in its lesson."""
        opening = self.turns[0].prompt if self.turns else self.prompt
        question = opening or " / ".join(self.pair or self.choices)
        return " ".join(without_pins((self.title or self.text or question)[:300]).split())

    def accepts(self, choice: str) -> bool:
        """Letter case and punctuation matter only if they are all that tells two choices apart."""
        return (
            choice == self.answer
            if self.answer in self.choices
            else plain_words(choice) == plain_words(self.answer)
        )

    @property
    def texts(self) -> list[str]:
        """All that the learner or the model voice may say."""
        in_turns = (text for turn in self.turns for text in (turn.prompt, *(r.text for r in turn.replies)))
        return [text for text in (self.text, *self.pair, self.prompt, *self.choices, *in_turns) if text]


class Lesson(Record, frozen=True, kw_only=True):
    format: int = FORMAT
    title: str
    language: str = "en"
    accent: str = ""
    level: str = ""
    focus: tuple[str, ...] = ()
    instructions: str = ""
    strictness: int | None = None
    pass_grade: int = PASS_GRADE
    words: dict[str, str] = {}
    exercises: tuple[Exercise, ...] = msgspec.field(default=(), name="exercise")

    @property
    def focus_phones(self) -> tuple[str, ...]:
        return tuple(bare(phone) for sound in self.focus for phone in phones_of(self.language).parse(sound))

    def accent_for(self, learners: str | None) -> str:
        """The lesson's own accent wins over the learner's."""
        accents = accents_of(self.language)
        wishes = (known_code(code) for code in (self.language, self.accent, learners) if code)
        return next((wish for wish in wishes if wish in accents), next(iter(accents)))

    def pinned(self, text: str) -> str:
        """With a pin after each of the lesson's own words that has none."""
        own = {word.casefold().replace("’", "'"): pin for word, pin in self.words.items()}

        def pin(match: re.Match[str]) -> str:
            phones = own.get((match[1] or "").casefold().replace("’", "'"))
            return f"{match[0]}{{{phones}}}" if phones else match[0]

        return _UNPINNED_WORD.sub(pin, text) if own else text


class LessonFile(msgspec.Struct, frozen=True):
    lesson: Lesson
    path: Path  # pictures and audio are named from its folder


def language_in(exercises: Iterable[Exercise]) -> str | None:
    return evident_language(text for exercise in exercises for text in exercise.texts)


def in_language(files: Iterable[LessonFile], code: str) -> list[LessonFile]:
    return [file for file in files if pack_of(file.lesson.language) == pack_of(code)]
