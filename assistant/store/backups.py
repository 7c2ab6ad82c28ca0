"""The copies of the database that were made here, and what they hold."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from assistant.store import state
from assistant.store.database import Database

# What a user may have had forgotten, in the columns that every schema has.
_TEXTS = """
    SELECT content FROM message UNION ALL SELECT title FROM conversation
    UNION ALL SELECT subject || ' ' || relation || ' ' || value FROM fact
    UNION ALL SELECT text || ' ' || other FROM decision UNION ALL SELECT points FROM digest
    UNION ALL SELECT items FROM plan UNION ALL SELECT text FROM line
"""


def make(db: Database, target: Path) -> None:
    db.verify()
    db.backup(target)
    if target.parent.resolve() != db.backups.resolve():
        with db.write() as session:
            state.put_json(
                session, "backups elsewhere", state.get_json(session, "backups elsewhere") | {str(target): ""}
            )


def holding(db: Database, is_wanted: Callable[[str], bool]) -> list[Path]:
    """The backups that have such a text. One that cannot be read is named too, since it may."""
    with db.read() as session:
        elsewhere = map(Path, state.get_json(session, "backups elsewhere"))
    found = []
    for file in sorted(file for file in {*db.backups.glob("*.db"), *elsewhere} if file.is_file()):
        try:
            with closing(sqlite3.connect(f"{file.absolute().as_uri()}?immutable=1", uri=True)) as copy:
                found += [file] * any(is_wanted(text) for (text,) in copy.execute(_TEXTS))
        except sqlite3.Error:
            found.append(file)
    return found
