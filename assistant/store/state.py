"""Small named values, and the problems that `status` shows."""

import json
from datetime import date

from sqlmodel import Session

from assistant.store.database import sql


def get(session: Session, name: str) -> str:
    row = sql(session, "SELECT value FROM state WHERE name = ?", name).fetchone()
    return str(row[0]) if row else ""


def get_day(session: Session, name: str) -> date | None:
    value = get(session, name)
    return date.fromisoformat(value) if value else None


def put(session: Session, name: str, value: object) -> None:
    if get(session, name) != str(value):
        sql(session, "REPLACE INTO state VALUES (?, ?)", name, str(value))


def touch(session: Session, *names: str) -> None:
    """Count a change, so that what was derived before it is known to be old.

    `record` counts the user's input. `tasks`, `plans`, `facts`, `digests` and `exclusions` count changes to those.
    """
    for counter in names:
        put(session, counter, int(get(session, counter) or 0) + 1)


def report(session: Session, about: str, text: str | None) -> None:
    """Set the problem with one thing, or clear it."""
    if text:
        sql(session, "REPLACE INTO problem VALUES (?, ?)", about, text)
    else:
        sql(session, "DELETE FROM problem WHERE about = ?", about)


def problems(session: Session) -> dict[str, str]:
    return dict(sql(session, "SELECT about, text FROM problem"))


def get_json(session: Session, name: str) -> dict[str, str]:
    found: dict[str, str] = json.loads(get(session, name) or "{}")
    return found


def put_json(session: Session, name: str, value: dict[str, str]) -> None:
    put(session, name, json.dumps(value, ensure_ascii=False) if value else "")
