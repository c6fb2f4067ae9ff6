"""All that the progress page shows."""

from dataclasses import dataclass
from datetime import date

from engine.coaching.level import Level, level_curves
from engine.coaching.mastery import SoundRecord, sound_records
from engine.coaching.reviews import due_sounds, next_review
from engine.history.records import TakeRow
from engine.history.takes import History
from engine.text.language import Language

_RECENT_TAKES = 300


@dataclass(frozen=True)
class Overview:
    language: Language
    takes: list[TakeRow]
    levels: dict[str, list[Level]]
    sounds: dict[str, SoundRecord]
    due: list[SoundRecord]
    next_review: date | None


def empty_overview(language: Language) -> Overview:
    return Overview(language, [], {}, sound_records([], language.phones), [], None)


def overview(history: History, language: Language, today: date) -> Overview:
    takes, reviews = history.rows(language.folder.name), history.reviews(language.folder.name)
    sounds = sound_records(history.latest(language.folder.name, _RECENT_TAKES), language.phones)
    due = due_sounds(sounds, reviews, today)
    return Overview(language, takes, level_curves(takes), sounds, due, next_review(reviews, today))
