"""When each weak sound comes up again: later after each review that goes well."""

from collections.abc import Sequence
from datetime import date, timedelta

from engine.assessment import Assessment, Mark
from engine.coaching.mastery import SoundRecord, weakest_first
from engine.history.records import Review
from engine.text.language import pack_of
from engine.text.phones import bare

_DAYS = (1, 3, 7, 14, 30)
_WENT_WELL = 0.75  # of the sound's occurrences right


def due_sounds(records: dict[str, SoundRecord], reviews: list[Review], today: date) -> list[SoundRecord]:
    """Weak sounds that are not waiting, then mended ones that are due to be checked."""
    waiting = {review.phone for review in reviews if review.due > today}
    checks = [r.phone for r in reviews if r.successes < len(_DAYS) and r.phone in records]
    phones = dict.fromkeys([*(record.phone for record in weakest_first(records)), *checks])
    return [records[phone] for phone in phones if phone not in waiting]


def next_review(reviews: list[Review], today: date) -> date | None:
    return min((r.due for r in reviews if r.due > today and r.successes < len(_DAYS)), default=None)


def reviewed(
    phone: str, results: Sequence[Assessment], strictness: int, earlier: Review | None, today: date
) -> Review | None:
    """None if nothing changes: the sound was not said, or went well before it was due."""
    right = [
        said.mark(strictness) is not Mark.MISPRONOUNCED
        for result in results
        for word in result.words
        for said in word.phones
        if bare(said.phone) == phone and said.judged and not word.miscue
    ]
    went_well = sum(right) >= _WENT_WELL * len(right)
    if not right or (went_well and earlier and earlier.due > today):
        return None
    successes = (earlier.successes if earlier else 0) + 1 if went_well else 0
    return Review(
        phone,
        successes,
        today + timedelta(_DAYS[min(successes, len(_DAYS) - 1)]),
        pack_of(results[0].language),
    )
