"""What is kept of excluded notes, so that they are known again after a rename: fingerprints, never names or text."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlmodel import Session

from assistant.store import state
from assistant.store.database import sql, sql_many


class ExcludedNote(NamedTuple):
    path: str
    name: str
    # The folder or the note that the pattern matched, and how many levels below it this note is.
    root: str
    depth: int
    pattern: str
    stamp: str
    # Empty for a blank or unreadable note.
    hash: str
    missing_since: str | None = None


def all_notes(session: Session) -> dict[str, ExcludedNote]:
    return {row[0]: ExcludedNote(*row) for row in sql(session, "SELECT * FROM excluded_note")}


def replace_all(session: Session, rows: Iterable[ExcludedNote]) -> None:
    sql(session, "DELETE FROM excluded_note")
    sql_many(session, "INSERT INTO excluded_note VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def renamed(session: Session) -> dict[str, str]:
    """Each place that excluded notes have moved to, with the pattern that excluded them."""
    return state.get_json(session, "renamed exclusions")


def set_renamed(session: Session, places: dict[str, str]) -> None:
    state.put_json(session, "renamed exclusions", places)
