"""The FTS5 index over note lines, messages and digest points.

A row's id is its kind, its thread (a note, a conversation or a digest) and its position in the thread,
so the rows around it are its neighbours in the text.
"""

from collections.abc import Iterable

from assistant.store.database import Database
from assistant.text.terms import index_text, word_forms

LINE, MESSAGE, POINT = 0, 1, 2
LAST_POSITION = (1 << 22) - 1


def row_id(kind: int, thread: int, position: int) -> int:
    return kind << 56 | thread << 22 | position


def split(row: int) -> tuple[int, int, int]:
    return row >> 56, row >> 22 & (1 << 34) - 1, row & LAST_POSITION


def thread_of(row: int) -> int:
    return row >> 22


def add(db: Database, rows: Iterable[tuple[int, str]]) -> None:
    terms = ((row, index_text(text)) for row, text in rows)
    db.sql_many("INSERT INTO search (rowid, terms) VALUES (?, ?)", terms)


def remove(db: Database, rows: Iterable[tuple[int, str]]) -> None:
    """The index keeps no text, so it must be told exactly what each row held."""
    terms = ((row, index_text(text)) for row, text in rows)
    db.sql_many("INSERT INTO search (search, rowid, terms) VALUES ('delete', ?, ?)", terms)


def _match(term: str) -> str:
    # Terms hold no quotes, so quoting makes any of them plain text to FTS5.
    prefix = "*" if len(term) == 1 and not term.isascii() else ""
    return "(" + " OR ".join(f'"{form}"{prefix}' for form in word_forms(term)) + ")"


def count(db: Database, term: str, limit: int) -> int:
    query = "SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH ? LIMIT ?)"
    return int(db.one(query, _match(term), limit)[0])


def rows_with(db: Database, terms: Iterable[str], limit: int, kind: int | None = None) -> list[int]:
    """Rows that hold all the terms, newest first."""
    low, high = (0, row_id(POINT + 1, 0, 0)) if kind is None else (row_id(kind, 0, 0), row_id(kind + 1, 0, 0))
    query = "SELECT rowid FROM search WHERE search MATCH ? AND rowid >= ? AND rowid < ? ORDER BY rowid DESC LIMIT ?"
    return [row for (row,) in db.sql(query, " AND ".join(map(_match, terms)), low, high, limit)]
