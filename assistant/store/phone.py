"""The paired accounts, and the messages that came from them."""

from collections.abc import Callable
from datetime import datetime

from sqlmodel import col, select

from assistant.store.database import Database, writes
from assistant.store.tables import Incoming


def is_known(db: Database, key: str) -> bool:
    return bool(db.one("SELECT 1 FROM inbox WHERE key = ?", key))


def has_unanswered(db: Database, kind: str) -> bool:
    return bool(db.one("SELECT 1 FROM inbox WHERE NOT answered AND kind = ?", kind))


def next_unanswered(db: Database, kind: str) -> Incoming | None:
    return db.first(select(Incoming).where(~col(Incoming.answered), Incoming.kind == kind).order_by(col(Incoming.id)))


@writes
def drop_answered(db: Database, before: datetime) -> None:
    for row in db.all(select(Incoming).where(col(Incoming.answered), Incoming.time < before)):
        db.delete(row)


@writes
def erase(db: Database, goes: Callable[[Incoming], bool]) -> None:
    for row in filter(goes, db.all(select(Incoming).where(~col(Incoming.answered)))):
        row.text, row.answered = "", True
