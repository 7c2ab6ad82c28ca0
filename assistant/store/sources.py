"""Sources, resolved to the place where they are now.

`n<key>.<day>` is a note's line and `m<id>` a message; `~<n>` after either narrows it to one sentence.
`p<path>` is one of our own pages.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from assistant.store import index
from assistant.store.database import Database, writes
from assistant.store.tables import Conversation, Message


@dataclass(frozen=True, slots=True)
class InNote:
    path: str
    line: int | None
    heading: str = ""

    def as_json(self) -> dict[str, object]:
        return {"path": self.path, "line": self.line}

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


@dataclass(frozen=True, slots=True)
class InChat:
    conversation: str
    message: str
    day: date
    time: datetime

    def as_json(self) -> dict[str, object]:
        return {"conversation": self.conversation, "message": self.message}

    def __str__(self) -> str:
        return f"{self.conversation}/{self.message}"


Place = InNote | InChat


def row_of(source: str) -> str:
    return source.partition("~")[0]


def place_of(db: Database, message: Message) -> InChat:
    conversation = db.get_one(Conversation, message.conversation_id)
    return InChat(conversation.name, message.name, message.day, message.time)


def resolve(db: Database, source: str, *, even_missing: bool = False) -> Place | None:
    kind, name = source[:1], row_of(source)[1:]
    if kind == "m":
        query = """
            SELECT conversation.name, message.name, day, time FROM message
            JOIN conversation ON conversation.id = conversation_id WHERE message.id = ?
        """
        row = db.one(query, int(name))
        return InChat(row[0], row[1], date.fromisoformat(row[2]), datetime.fromisoformat(row[3] + "Z")) if row else None
    if kind == "n":
        key, _, day = name.partition(".")
        query = """
            SELECT path, line.id, heading FROM line JOIN note ON note.id = line.id >> 22
            WHERE key = ? AND line.day IS ? AND (? OR missing_since IS NULL) ORDER BY role != 'daily', line.id LIMIT 1
        """
        row = db.one(query, key, day or None, even_missing)
        return InNote(row[0], index.split(row[1])[2] or None, row[2]) if row else None
    return InNote(source[1:], None) if kind == "p" else None


def places(db: Database, sources: Iterable[str]) -> list[Place]:
    found = (resolve(db, source) for source in sources)
    return list(dict.fromkeys(place for place in found if place))


@writes
def rename(db: Database, renamed: dict[str, str]) -> None:
    """Point whatever cites a line at that line's new name."""
    citing = [("digest", "points"), ("fact", "source"), ("page", "deleted"), ("proposal", "source")]
    citing += [("change", "earlier"), ("change", "later"), ("card", "sources")]
    for old, new in renamed.items():
        for table, column in citing:
            db.sql(f"UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE instr({column}, ?1)", old, new)
