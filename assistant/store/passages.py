"""The text and the place behind rows of the search index."""

import json
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

from assistant.store import index, notes
from assistant.store.database import Database
from assistant.store.sources import InNote, Place, places
from assistant.store.tables import Digest


class Passage(NamedTuple):
    row: int
    text: str
    day: str | None
    # "user" or "assistant" for a message, "digest", or a line's kind.
    voice: str
    place: InNote | None
    sources: tuple[str, ...]

    def places(self, db: Database) -> list[Place]:
        return [self.place] if self.place else places(db, self.sources)


def total(db: Database) -> int:
    """Roughly how many rows there are; counting them would take longer than the search."""
    query = "SELECT (SELECT coalesce(max(id), 0) FROM message) + 15 * (SELECT coalesce(max(id), 0) FROM note)"
    return int(db.one(query)[0])


def rows_between(db: Database, start: date, end: date, limit: int) -> list[int]:
    days = start.isoformat(), end.isoformat()
    lines = db.sql("SELECT id FROM line WHERE day BETWEEN ? AND ? AND own LIMIT ?", *days, limit)
    rows = [row for (row,) in lines]
    query = "SELECT conversation_id, position FROM message WHERE day BETWEEN ? AND ? LIMIT ?"
    return rows + [index.row_id(index.MESSAGE, *found) for found in db.sql(query, *days, limit)]


def load(db: Database, rows: Collection[int]) -> Iterator[Passage]:
    of_kind = {
        kind: [r for r in rows if index.split(r)[0] == kind] for kind in (index.LINE, index.MESSAGE, index.POINT)
    }
    query = """
        SELECT line.id, text, line.day, kind, note.path, heading FROM json_each(?) wanted
        CROSS JOIN line ON line.id = wanted.value CROSS JOIN note ON note.id = line.id >> 22
        WHERE missing_since IS NULL
    """
    for row, text, day, kind, path, heading in db.sql(query, json.dumps(of_kind[index.LINE])):
        yield Passage(row, text, day, kind, InNote(path, index.split(row)[2] or 1, heading), ())
    query = """
        SELECT wanted.value, content, day, role, message.id FROM json_each(?) wanted CROSS JOIN message
        ON conversation_id = (wanted.value >> 22) & 0x3FFFFFFFF AND position = wanted.value & 0x3FFFFF
    """
    for row, text, day, role, id in db.sql(query, json.dumps(of_kind[index.MESSAGE])):
        yield Passage(row, text, day, role, None, (f"m{id}",))
    missing = notes.days_missing(db) if of_kind[index.POINT] else ()
    for row in of_kind[index.POINT]:
        _, digest_id, position = index.split(row)
        if not (digest := db.get(Digest, digest_id)):
            continue
        # An overview may speak of a missing note without citing it.
        incomplete = digest.part != "chats" and any(digest.start <= day <= digest.end for day in missing)
        for point in digest.points[position : position + 1]:
            if point.text != point.quote and not (incomplete and point.kind == "overview"):
                yield Passage(row, point.text, point.day.isoformat(), "digest", None, point.sources)
