"""What is kept of excluded notes, so that they are known again after a rename: fingerprints, never names or text."""

from collections.abc import Iterable
from typing import NamedTuple

from assistant.store import state
from assistant.store.database import Database, writes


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


def all_notes(db: Database) -> dict[str, ExcludedNote]:
    return {row[0]: ExcludedNote(*row) for row in db.sql("SELECT * FROM excluded_note")}


@writes
def replace_all(db: Database, rows: Iterable[ExcludedNote]) -> None:
    db.sql("DELETE FROM excluded_note")
    db.sql_many("INSERT INTO excluded_note VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def renamed(db: Database) -> dict[str, str]:
    """Each place that excluded notes have moved to, with the pattern that excluded them."""
    return state.get_json(db, "renamed exclusions")


def set_renamed(db: Database, places: dict[str, str]) -> None:
    state.put_json(db, "renamed exclusions", places)
