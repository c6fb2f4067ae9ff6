"""One learner's takes and reviews."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

import msgspec

from engine.coaching.level import take_level
from engine.errors import ElocuteError
from engine.history.database import transaction
from engine.history.profiles import history_path
from engine.history.records import Profile, Review, SavedTake, Standing, TakeRow

_SHOWN_TEXT = 200  # characters in a list
_decode = msgspec.json.Decoder(SavedTake).decode
_CONTENTS = "FROM takes JOIN contents USING (number) WHERE profile = ?"


class History:
    """Any thread may use it. Audio is Opus."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._path = history_path()

    def add(self, takes: Iterable[tuple[SavedTake, bytes]]) -> int:
        """Returns how many were new."""
        with transaction(self._path, writing=True) as database:
            # Another copy of the app may have deleted the profile, and these takes must not be lost.
            profile = msgspec.structs.asdict(self.profile)
            database.execute("INSERT OR IGNORE INTO profiles VALUES (:id, :name, :accent, :pin)", profile)
            return sum(self._insert(database, take, audio) for take, audio in takes)

    def amend(self, take: SavedTake) -> None:
        """After a flag was dismissed."""
        with transaction(self._path, writing=True) as database:
            query = "SELECT number FROM takes WHERE profile = ? AND id = ?"
            for (number,) in database.execute(query, [self.profile.id, take.id]).fetchall():
                database.execute("UPDATE takes SET passed = ? WHERE number = ?", [take.passed, number])
                content = msgspec.json.encode(take).decode()
                database.execute("UPDATE contents SET take = ? WHERE number = ?", [content, number])

    def open(self, identifier: str) -> tuple[SavedTake, bytes]:
        with transaction(self._path) as database:
            query = f"SELECT take, audio {_CONTENTS} AND id = ?"
            if row := database.execute(query, [self.profile.id, identifier]).fetchone():
                return _decode(row[0]), row[1]
        raise ElocuteError("That take has been deleted.")

    def everything(self, lesson: str | None = None) -> Iterator[tuple[SavedTake, bytes]]:
        """One transaction for each, so that a slow export holds up no other copy of the app."""
        return (self.open(row.id) for row in self.rows() if lesson in (None, row.lesson))

    def rows(self, language: str | None = None) -> list[TakeRow]:
        """In order of time. Of one language, or all."""
        with transaction(self._path) as database:
            query = (
                'SELECT id, time, lesson, text, model, grade, "right", level, sentences'
                " FROM takes WHERE profile = ? AND language = coalesce(?, language) ORDER BY time"
            )
            return list(map(TakeRow._make, database.execute(query, [self.profile.id, language])))

    def latest(self, language: str, count: int) -> list[SavedTake]:
        """Graded takes, the latest first."""
        with transaction(self._path) as database:
            query = f"SELECT take {_CONTENTS} AND language = ? AND grade ORDER BY time DESC LIMIT ?"
            return [_decode(take) for (take,) in database.execute(query, [self.profile.id, language, count])]

    def latest_lesson(self) -> str | None:
        with transaction(self._path) as database:
            query = "SELECT lesson FROM takes WHERE profile = ? AND lesson != '' ORDER BY time DESC LIMIT 1"
            return next((str(lesson) for (lesson,) in database.execute(query, [self.profile.id])), None)

    def standings(self) -> dict[tuple[str, str], Standing]:
        """By lesson and exercise."""
        steps = defaultdict(list)
        with transaction(self._path) as database:
            for lesson, exercise, *step in database.execute(
                'SELECT lesson, exercise, max(CASE WHEN "right" IS NOT 0 THEN grade END), max(passed),'
                " max(passed AND final) FROM takes WHERE profile = ? AND lesson != '' AND grade"
                " GROUP BY lesson, exercise, step",
                [self.profile.id],
            ):
                steps[lesson, exercise].append(step)
        return {
            key: Standing(None if None in grades else min(grades), all(passes) and any(endings))
            for key, tried in steps.items()
            for grades, passes, endings in [zip(*tried, strict=True)]
        }

    def reviews(self, language: str | None = None) -> list[Review]:
        with transaction(self._path) as database:
            query = "SELECT phone, successes, due, language FROM reviews WHERE profile = ?"
            rows = database.execute(query, [self.profile.id])
            found = [
                Review(phone, successes, date.fromisoformat(due), code)
                for phone, successes, due, code in rows
            ]
        return [review for review in found if language in (None, review.language)]

    def schedule(self, reviews: Iterable[Review]) -> None:
        with transaction(self._path, writing=True) as database:
            rows = [(self.profile.id, r.phone, r.successes, r.due.isoformat(), r.language) for r in reviews]
            database.executemany("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", rows)

    def _insert(self, database: sqlite3.Connection, take: SavedTake, audio: bytes) -> bool:
        result = take.result
        facts = (
            *(self.profile.id, take.id, take.time, result.language.partition("-")[0], result.model),
            *(take.lesson, take.exercise, take.step, take.final, (result.text or "")[:_SHOWN_TEXT]),
            *(result.grade, take.right, take.passed, take_level(result), len(result.sentences)),
        )
        added = database.execute(f"INSERT OR IGNORE INTO takes VALUES (NULL{', ?' * len(facts)})", facts)
        if added.rowcount:
            content = (added.lastrowid, msgspec.json.encode(take).decode(), audio)
            database.execute("INSERT INTO contents VALUES (?, ?, ?)", content)
        return bool(added.rowcount)
