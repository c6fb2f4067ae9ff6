"""The SQLite file, and its schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from engine.errors import ElocuteError

_PATIENCE = 30  # seconds that another copy of the app may hold the file
# The schema's version is the number of these that have been applied. Never change one: add another.
_MIGRATIONS = (
    """
    CREATE TABLE profiles (id TEXT PRIMARY KEY, name TEXT NOT NULL, accent TEXT NOT NULL, pin TEXT NOT NULL);
    CREATE TABLE takes (
        number INTEGER PRIMARY KEY, profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
        id TEXT NOT NULL, time REAL NOT NULL, language TEXT NOT NULL, model TEXT NOT NULL,
        lesson TEXT NOT NULL, exercise TEXT NOT NULL, step INTEGER NOT NULL, final INTEGER NOT NULL,
        text TEXT NOT NULL, grade INTEGER, "right" INTEGER, passed INTEGER NOT NULL, level REAL,
        sentences INTEGER NOT NULL, UNIQUE (profile, id)
    );
    CREATE INDEX takes_in_order ON takes (profile, time);
    CREATE TABLE contents (
        number INTEGER PRIMARY KEY REFERENCES takes ON DELETE CASCADE, take TEXT NOT NULL, audio BLOB NOT NULL
    );
    CREATE TABLE reviews (
        profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE, phone TEXT NOT NULL,
        successes INTEGER NOT NULL, due TEXT NOT NULL, PRIMARY KEY (profile, phone)
    )
    """,
    """
    CREATE TABLE reviews_by_language (
        profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE, phone TEXT NOT NULL,
        successes INTEGER NOT NULL, due TEXT NOT NULL, language TEXT NOT NULL,
        PRIMARY KEY (profile, language, phone)
    );
    INSERT INTO reviews_by_language SELECT *, 'en' FROM reviews;
    DROP TABLE reviews;
    ALTER TABLE reviews_by_language RENAME TO reviews
    """,
)


@contextmanager
def transaction(path: Path, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """All of it is on the disk afterwards, or none of it. Raises ElocuteError if the file will not do.

    The journal is SQLite's default one: a write-ahead log fails on a school's network drive, and
    would keep deleted recordings.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # recordings are private
        with closing(sqlite3.connect(path, _PATIENCE, isolation_level=None)) as database:
            database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            _migrate(database, path)
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield database
            database.execute("COMMIT")
    except (OSError, sqlite3.DatabaseError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ElocuteError(
            f"The history in {path} cannot be {'written' if writing else 'read'}: {cause}."
        ) from error


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    def version() -> int:
        return int(database.execute("PRAGMA user_version").fetchone()[0])

    if version() > len(_MIGRATIONS):
        raise ElocuteError(f"The history in {path} was written by a newer Elocute. Update this one.")
    if version() < len(_MIGRATIONS):
        database.executescript("PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE")
        for migration in _MIGRATIONS[version() :]:  # asked again, since another copy may have been first
            for statement in migration.split(";"):
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")
        database.execute("COMMIT")
