"""Notes, their lines and their task mentions. These are many, so they stay tuples."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from sqlmodel import Session

from assistant.store import index
from assistant.store.database import sql, sql_many

REPEAT_NOTES = 30
# The roles of notes that have a row but no lines.
UNREAD = ("ignored", "unreadable")


class Note(NamedTuple):
    id: int
    path: str
    stamp: str
    hash: str
    day: str | None
    # "daily", "dated" (another note of that day), "note", "ignored" or "unreadable".
    role: str
    remark: str


class Line(NamedTuple):
    id: int
    key: str
    day: str | None
    # Whether it is the user's own writing of that day, not a template, a quotation or a plan made ahead.
    own: bool
    kind: str
    text: str
    section: str
    heading: str

    @property
    def number(self) -> int:
        return index.split(self.id)[2]

    @property
    def source(self) -> str:
        return line_source(self.key, self.day)


class Mention(NamedTuple):
    note_id: int
    number: int | None
    key: str
    text: str
    parent: str
    status: str
    # Space-separated: habit, intention, worded, emoji, priority, recurring, deferred, undated, ahead.
    marks: str
    section: str
    heading: str
    day: str
    # When the task was first seen open, if that was before `day`.
    opened: str | None
    # When a tick was seen to be added, if that was after `day`.
    ticked: str | None
    closed: str | None
    due: str | None
    planned: str | None


def line_source(key: str, day: str | None) -> str:
    """Names a line by its text and day, so that moving it or renaming its note breaks nothing."""
    return f"n{key}.{day or ''}"


def all_notes(session: Session) -> dict[str, Note]:
    return {row[1]: Note(*row) for row in sql(session, "SELECT * FROM note")}


def save_note(session: Session, note: Note) -> int:
    """Insert the note if its id is 0, else update it."""
    if note.id:
        query = "UPDATE note SET path = ?, stamp = ?, hash = ?, day = ?, role = ?, remark = ? WHERE id = ?"
        sql(session, query, *note[1:], note.id)
        return note.id
    return sql(session, "INSERT INTO note VALUES (NULL, ?, ?, ?, ?, ?, ?)", *note[1:]).lastrowid or 0


def _bounds(note_id: int) -> tuple[int, int]:
    return index.row_id(index.LINE, note_id, 0), index.row_id(index.LINE, note_id, index.LAST_POSITION)


def lines_of(session: Session, note_id: int) -> list[Line]:
    return [Line(*row) for row in sql(session, "SELECT * FROM line WHERE id BETWEEN ? AND ?", *_bounds(note_id))]


def mentions_of(session: Session, note_id: int) -> list[Mention]:
    return [Mention(*row[1:]) for row in sql(session, "SELECT * FROM mention WHERE note_id = ?", note_id)]


def mentioned_elsewhere(session: Session, keys: Collection[str], note_id: int) -> set[str]:
    query = "SELECT key FROM mention WHERE note_id != ? AND key IN (SELECT value FROM json_each(?))"
    return {key for (key,) in sql(session, query, note_id, json.dumps(list(keys)))}


def all_mentions(session: Session) -> Iterator[tuple[Mention, str, str]]:
    """Each mention with its note's path and role."""
    query = "SELECT m.*, n.path, n.role FROM mention m JOIN note n ON n.id = note_id ORDER BY m.day, n.path, number"
    return ((Mention(*row[1:-2]), row[-2], row[-1]) for row in sql(session, query))


def _searchable(lines: Sequence[Line]) -> list[tuple[int, str]]:
    return [(line.id, line.text) for line in lines]


def replace_content(
    session: Session, note_id: int, old: Sequence[Line], lines: Sequence[Line], mentions: Sequence[Mention]
) -> None:
    if old:
        index.remove(session, _searchable(old))
        sql(session, "DELETE FROM line WHERE id BETWEEN ? AND ?", *_bounds(note_id))
        sql(session, "DELETE FROM mention WHERE note_id = ?", note_id)
    sql_many(session, "INSERT INTO line VALUES (?, ?, ?, ?, ?, ?, ?, ?)", lines)
    sql_many(session, f"INSERT INTO mention VALUES (NULL{', ?' * len(Mention._fields)})", mentions)
    index.add(session, _searchable(lines))


def delete_note(session: Session, note_id: int) -> None:
    replace_content(session, note_id, lines_of(session, note_id), [], [])
    sql(session, "DELETE FROM note WHERE id = ?", note_id)


def first_seen(session: Session, keys: Collection[str]) -> dict[str, str | None]:
    """The day each known text first appeared anywhere; None if it was there before we looked."""
    query = "SELECT key, day FROM first_seen WHERE key IN (SELECT value FROM json_each(?))"
    return dict(sql(session, query, json.dumps(list(keys))))


def remember_seen(session: Session, days: Iterable[tuple[str, str | None]]) -> None:
    sql_many(session, "INSERT OR IGNORE INTO first_seen VALUES (?, ?)", days)


def forget_unused_keys(session: Session) -> None:
    sql(session, "DELETE FROM first_seen WHERE key NOT IN (SELECT key FROM line)")


def written_on(session: Session, day: date) -> list[tuple[Line, str]]:
    """The user's own lines of a day with their paths, less those repeated from recent days. Daily note first."""
    earlier = "SELECT day FROM note WHERE role = 'daily' AND day < ? ORDER BY day DESC LIMIT 1 OFFSET ?"
    since = sql(session, earlier, day.isoformat(), REPEAT_NOTES - 1).fetchone()
    query = """
        SELECT line.*, note.path FROM line JOIN note ON note.id = line.id >> 22
        WHERE line.day = ?1 AND own AND NOT EXISTS
            (SELECT 1 FROM line earlier WHERE earlier.key = line.key AND earlier.day >= ?2 AND earlier.day < ?1)
        ORDER BY note.role != 'daily', line.id
    """
    found: dict[str, tuple[Line, str]] = {}
    for *row, path in sql(session, query, day.isoformat(), since[0] if since else ""):
        found.setdefault(row[1], (Line(*row), path))
    return list(found.values())


def days_written(session: Session) -> set[date]:
    query = "SELECT DISTINCT day FROM line WHERE day IS NOT NULL AND own"
    return {date.fromisoformat(day) for (day,) in sql(session, query)}


def locate(session: Session, link: str) -> str | None:
    """The path of the note that a link names."""
    query = """
        SELECT path FROM note WHERE lower(substr('/' || path, -length(?1))) = lower(?1) ORDER BY length(path) LIMIT 1
    """
    row = sql(session, query, f"/{link.removesuffix('.md').lstrip('./')}.md").fetchone()
    return str(row[0]) if row else None
