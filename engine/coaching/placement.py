"""Where a learner should start, from one reading."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.coaching.level import take_level
from engine.coaching.mastery import sound_records, weakest_first
from engine.course.lessons import LEVELS, LessonFile, in_language
from engine.history.records import SavedTake
from engine.text.phones import PhoneSet

_LEVELS_FROM = (3.5, 4.75)  # intermediate and advanced
_MOST_LESSONS = 3


class Suggestion(NamedTuple):
    level: str
    lessons: list[LessonFile]


def suggest(take: SavedTake, lessons: Sequence[LessonFile], phones: PhoneSet) -> Suggestion | None:
    """Lessons on the weakest sounds, then the first at the learner's level. None if too little was read."""
    if (value := take_level(take.result)) is None:
        return None
    lessons = in_language(lessons, take.accent)
    rank = sum(value >= least for least in _LEVELS_FROM)
    # A beginner may need a harder lesson on a weak sound, but not the hardest.
    in_reach = [file for file in lessons if file.lesson.level in LEVELS[: rank + 2]]
    on_sounds = [
        file
        for sound in weakest_first(sound_records([take], phones))
        for file in [file for file in in_reach if sound.phone in file.lesson.focus_phones][:1]
    ]
    at_level = [file for file in lessons if file.lesson.level == LEVELS[rank]]
    chosen = {file.path: file for file in [*on_sounds[: _MOST_LESSONS - 1], *at_level]}
    return Suggestion(LEVELS[rank], list(chosen.values())[:_MOST_LESSONS])
