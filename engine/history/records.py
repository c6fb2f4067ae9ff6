"""What the history holds. SavedTake, Profile and Review are stored, so their fields may only be added to."""

import time
from datetime import date
from typing import Annotated, NamedTuple
from uuid import uuid4

import msgspec

from engine.assessment import LEVELS, Assessment
from engine.coaching.mistakes import Flag

Identifier = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]


def new_identifier() -> str:
    return uuid4().hex


class Profile(msgspec.Struct, frozen=True):
    name: str
    accent: str
    pin: str = ""  # its hash
    id: Identifier = msgspec.field(default_factory=new_identifier)


class SavedTake(msgspec.Struct, frozen=True, kw_only=True):
    result: Assessment
    text: str  # with its pins
    accent: str
    strictness: Annotated[int, msgspec.Meta(ge=1, le=LEVELS)]  # that the learner saw it at
    lesson: str = ""
    exercise: str = ""
    step: int = 0
    final: bool = True  # whether a right answer here ends the exercise
    right: bool | None = None
    passed: bool = False
    from_file: bool = False
    dismissed: tuple[Flag, ...] = ()
    time: Annotated[float, msgspec.Meta(ge=0, le=2**35)] = msgspec.field(default_factory=time.time)
    id: Identifier = msgspec.field(default_factory=new_identifier)


class Review(msgspec.Struct, frozen=True):
    phone: str
    successes: Annotated[int, msgspec.Meta(ge=0)]  # in a row
    due: date
    language: str = "en"


class TakeRow(NamedTuple):
    """Enough for a list and for the level, without reading the result."""

    id: str
    time: float
    lesson: str
    text: str
    model: str
    grade: int | None
    right: bool | None
    level: float | None
    sentences: int


class Standing(NamedTuple):
    """In one exercise. The grade is the best at its weakest step; None if no answer was right."""

    grade: int | None
    passed: bool
