"""How well each sound is going, from the latest try at each word that holds it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from engine.assessment import Mark, WordResult
from engine.coaching.mistakes import Fault
from engine.history.records import SavedTake
from engine.text.phones import PhoneSet, bare

WORDS_TO_JUDGE = 3  # different ones; a single word may just be misremembered
_RECENT_WORDS = 15
_MASTERED_BELOW = 0.1  # of words flagged


class Mastery(Enum):
    UNTRIED = auto()
    WEAK = auto()
    LEARNING = auto()
    MASTERED = auto()


class Try(NamedTuple):
    word: WordResult
    text: str  # that the word was read in, with its pins
    flagged: bool
    heard: str | None


@dataclass
class SoundRecord:
    phone: str
    tries: list[Try] = field(default_factory=list)  # the latest first

    @property
    def misses(self) -> int:
        return sum(tried.flagged for tried in self.tries)

    @property
    def mastery(self) -> Mastery:
        if len(self.tries) < WORDS_TO_JUDGE:
            return Mastery.UNTRIED
        if self.misses >= WORDS_TO_JUDGE:
            return Mastery.WEAK
        return Mastery.MASTERED if self.misses < _MASTERED_BELOW * len(self.tries) else Mastery.LEARNING

    @property
    def usually_heard(self) -> str | None:
        counts = Counter(tried.heard for tried in self.tries if tried.flagged and tried.heard is not None)
        return max(counts, key=counts.__getitem__, default=None)


def sound_records(latest_first: Iterable[SavedTake], phones: PhoneSet) -> dict[str, SoundRecord]:
    """A dismissed flag counts neither way."""
    records = {phone: SoundRecord(phone) for phone in phones.own}
    seen: set[tuple[str, str]] = set()
    for take in latest_first:
        for place, word in reversed(list(enumerate(take.result.words))):
            worst_first = sorted(enumerate(word.phones), key=lambda entry: -entry[1].mark(take.strictness))
            for number, phone in () if word.miscue else worst_first:
                record = records[bare(phone.phone)]
                key = (record.phone, (word.text or "").casefold())
                if len(record.tries) == _RECENT_WORDS or key in seen or not phone.judged:
                    continue
                if (place, Fault.SOUND, number) not in take.dismissed:
                    seen.add(key)
                    flagged = phone.mark(take.strictness) is Mark.MISPRONOUNCED
                    record.tries.append(Try(word, take.text, flagged, phone.heard))
    return records


def weakest_first(records: dict[str, SoundRecord]) -> list[SoundRecord]:
    weak = (record for record in records.values() if record.mastery is Mastery.WEAK)
    return sorted(weak, key=lambda record: record.misses / len(record.tries), reverse=True)
