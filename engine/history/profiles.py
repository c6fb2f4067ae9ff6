"""The people who use this computer, and their PINs."""

import hashlib
import hmac
import secrets
from pathlib import Path

import msgspec

from engine.errors import ElocuteError
from engine.history.database import transaction
from engine.history.records import Profile
from engine.paths import home
from engine.saving import save_bytes
from engine.wording import tr

LONGEST_NAME = 40


def history_path() -> Path:
    return home() / "history.sqlite"


def list_profiles() -> list[Profile]:
    if not history_path().exists():
        return []
    with transaction(history_path()) as database:
        rows = database.execute("SELECT name, accent, pin, id FROM profiles").fetchall()
    return sorted((Profile(*row) for row in rows), key=lambda profile: profile.name.casefold())


def save_profile(profile: Profile) -> Profile:
    profile = msgspec.structs.replace(profile, name=" ".join(profile.name.split()))
    if not profile.name:
        raise ElocuteError(tr("Type your name first."))
    if len(profile.name) > LONGEST_NAME:
        raise ElocuteError(tr("Type a name of at most {0} letters.").format(LONGEST_NAME))
    with transaction(history_path(), writing=True) as database:
        others = database.execute("SELECT name FROM profiles WHERE id != ?", [profile.id])
        if profile.name.casefold() in {name.casefold() for (name,) in others}:
            raise ElocuteError(tr("Someone here is already called {0}. Add a letter.").format(profile.name))
        database.execute(
            "INSERT INTO profiles VALUES (:id, :name, :accent, :pin)"
            " ON CONFLICT (id) DO UPDATE SET name = :name, accent = :accent, pin = :pin",
            msgspec.structs.asdict(profile),
        )
    return profile


def delete_profile(profile: Profile) -> None:
    """With every take, overwritten in the file."""
    with transaction(history_path(), writing=True) as database:
        database.execute("DELETE FROM profiles WHERE id = ?", [profile.id])


def hash_pin(pin: str, salt: str = "") -> str:
    """Empty for no PIN."""
    salt = salt or secrets.token_hex(8)
    return (
        f"{salt}:{hashlib.scrypt(pin.encode(), salt=salt.encode(), n=2**13, r=8, p=1).hex()}" if pin else ""
    )


def pin_fits(pin: str, hashed: str) -> bool:
    return hmac.compare_digest(hash_pin(pin, hashed.partition(":")[0]).encode(), hashed.encode())


def teachers_pin() -> str:
    """Its hash. It has a file of its own, so that a teacher who forgets it can delete that."""
    path = home() / "teacher.pin"
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def set_teachers_pin(pin: str) -> None:
    save_bytes(home() / "teacher.pin", hash_pin(pin).encode())
