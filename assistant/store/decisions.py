"""The stored decisions about tasks, in the order in which they were made."""

from datetime import date

from sqlmodel import col, select

from assistant.store import state
from assistant.store.database import Database, writes
from assistant.store.tables import Decision


def in_order(db: Database) -> list[Decision]:
    return db.all(select(Decision).order_by(col(Decision.id)))


def on_day(db: Database, day: date) -> list[Decision]:
    return db.all(select(Decision).where(Decision.day == day).order_by(col(Decision.id)))


def last_id(db: Database) -> int:
    return int(db.one("SELECT coalesce(max(id), 0) FROM decision")[0])


@writes
def add(db: Database, decision: Decision) -> Decision:
    state.touch(db, "tasks", "record")
    return db.add(decision)


@writes
def remove(db: Database, id: int) -> Decision | None:
    if decision := db.get(Decision, id):
        db.delete(decision)
        state.touch(db, "tasks", "record")
    return decision
