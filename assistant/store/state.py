"""Small named values, and the problems that `status` shows."""

import json
import secrets
from collections.abc import Mapping
from datetime import date

from assistant.store.database import Database, writes


def get(db: Database, name: str) -> str:
    row = db.one("SELECT value FROM state WHERE name = ?", name)
    return str(row[0]) if row else ""


def get_day(db: Database, name: str) -> date | None:
    value = get(db, name)
    return date.fromisoformat(value) if value else None


def put(db: Database, name: str, value: object) -> None:
    if get(db, name) != str(value):
        with db.write():
            db.sql("REPLACE INTO state VALUES (?, ?)", name, str(value))


@writes
def put_all(db: Database, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        put(db, name, value)


@writes
def advance(db: Database, name: str, day: date) -> bool:
    """Move a day forward. False if it was there already, so that of two processes only one goes on."""
    if is_new := get(db, name) < day.isoformat():
        put(db, name, day)
    return is_new


@writes
def touch(db: Database, *names: str) -> None:
    """Mark a change, so that what was derived before it is known to be old.

    `record` stands for the user's input, and `tasks`, `plans`, `facts`, `cards`, `digests` and `exclusions` for those.
    A mark is random, since a count would come up a second time after a transaction was taken back.
    """
    put_all(db, dict.fromkeys(names, secrets.token_hex(6)))


def report(db: Database, about: str, text: str | None) -> None:
    """Set the problem with one thing, or clear it."""
    if db.one("SELECT text FROM problem WHERE about = ?", about) != ((text,) if text else None):
        with db.write():
            db.sql("DELETE FROM problem WHERE about = ?", about)
            db.sql_many("INSERT INTO problem VALUES (?, ?)", [(about, text)] if text else [])


def problems(db: Database) -> dict[str, str]:
    return dict(db.sql("SELECT about, text FROM problem"))


def get_json(db: Database, name: str) -> dict[str, str]:
    found: dict[str, str] = json.loads(get(db, name) or "{}")
    return found


def put_json(db: Database, name: str, value: dict[str, str]) -> None:
    put(db, name, json.dumps(value, ensure_ascii=False) if value else "")
