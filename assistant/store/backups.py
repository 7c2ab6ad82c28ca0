"""The copies of the database that were made here, and what they hold."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from assistant.store import state
from assistant.store.database import Database

# What a user may have had forgotten, in a form that every schema answers.
_QUERIES = (
    "SELECT content FROM message",
    "SELECT title FROM conversation",
    "SELECT subject, relation, value FROM fact",
    "SELECT * FROM decision",
    "SELECT points FROM digest",
    "SELECT items FROM plan",
    "SELECT text FROM line",
)


def make(db: Database, target: Path) -> None:
    db.verify()
    db.backup(target)
    if target.parent.resolve() != db.backups.resolve():
        with db.write():
            state.put_json(db, "backups elsewhere", state.get_json(db, "backups elsewhere") | {str(target): ""})


def holding(db: Database, is_wanted: Callable[[str], bool]) -> list[Path]:
    """The backups that have such a text. One that cannot be read is named too, since it may."""
    elsewhere = map(Path, state.get_json(db, "backups elsewhere"))
    found = []
    for file in sorted(file for file in {*db.backups.glob("*.db"), *elsewhere} if file.is_file()):
        try:
            with closing(sqlite3.connect(f"{file.absolute().as_uri()}?immutable=1", uri=True)) as copy:
                rows = (row for query in _QUERIES for row in copy.execute(query))
                found += [file] * any(
                    is_wanted(" ".join(cell for cell in row if isinstance(cell, str))) for row in rows
                )
        except sqlite3.Error:
            found.append(file)
    return found
