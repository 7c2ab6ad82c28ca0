"""Chats into the database, and out of it again."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import UTC, date
from pathlib import Path
from typing import NamedTuple

from sqlmodel import Session, col, select

from assistant.home import Home
from assistant.importers.files import read_chats
from assistant.importers.message import ImportedMessage, Skipped
from assistant.store import chats, state
from assistant.store.database import sql, sql_many
from assistant.store.tables import Conversation, Forgotten, Message
from assistant.text.prose import printable
from assistant.text.terms import index_text
from assistant.text.tokens import tokens

BATCH_MESSAGES, BATCH_CHARACTERS = 2000, 1_000_000
LONGEST_TITLE = 200


@dataclass
class Imported:
    added: int = 0
    known: int = 0
    days: set[date] = field(default_factory=set)
    tokens: int = 0
    skipped: list[Skipped] = field(default_factory=list)


class _Row(NamedTuple):
    conversation_id: int
    position: int
    name: str
    role: str
    content: str
    time: str
    day: str


@dataclass
class _Thread:
    # None until the conversation has a message to store.
    id: int | None = None
    position: int = 0
    names: set[str] = field(default_factory=set)
    question_day: date | None = None


class _Saver:
    def __init__(self, home: Home, session: Session) -> None:
        self.home, self.session = home, session
        self.result = Imported()
        self.threads: dict[str, _Thread] = {}
        self.stored = set(session.exec(select(Conversation.name)))
        self.forgotten = set(session.exec(select(Forgotten.key)))

    def save(self, messages: list[ImportedMessage]) -> list[_Row]:
        """Store those that are new, and return them."""
        rows = list(filter(None, map(self._row, messages)))
        insert = f"INSERT INTO message ({', '.join(_Row._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
        sql_many(self.session, insert, rows)
        return rows

    def _row(self, message: ImportedMessage) -> _Row | None:
        thread = self._thread(message.conversation)
        day = self._day(thread, message)
        if message.id in thread.names or chats.forgotten_key(message.conversation, message.id) in self.forgotten:
            self.result.known += 1
            return None
        thread.id = thread.id or self._begin(message)
        thread.names.add(message.id)
        thread.position += 1
        self.result.added += 1
        self.result.days.add(day)
        self.result.tokens += tokens(message.content)
        time = message.time.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")
        return _Row(thread.id, thread.position, message.id, message.role, message.content, time, day.isoformat())

    def _day(self, thread: _Thread, message: ImportedMessage) -> date:
        """A reply that comes after the day's end stays with its question."""
        day = self.home.day_of(message.time)
        if message.role == "user":
            thread.question_day = day
        return thread.question_day if thread.question_day and (day - thread.question_day).days == 1 else day

    def _thread(self, name: str) -> _Thread:
        if name not in self.threads:
            thread = self.threads[name] = _Thread()
            if name in self.stored and (conversation := chats.named(self.session, name)):
                thread.id, thread.position = conversation.id, chats.last_position(self.session, conversation)
                thread.names.update(self.session.exec(select(Message.name).where(Message.conversation_id == thread.id)))
        return self.threads[name]

    def _begin(self, first: ImportedMessage) -> int:
        insert = "INSERT INTO conversation (name, title, closed, folded, points) VALUES (?, ?, 0, 0, '[]')"
        id = sql(self.session, insert, first.conversation, printable(first.title)[:LONGEST_TITLE]).lastrowid
        assert id
        return id


def _batch(messages: Iterator[ImportedMessage]) -> list[ImportedMessage]:
    batch, size = [], 0
    for message in messages:
        batch.append(message)
        size += len(message.content)
        if len(batch) == BATCH_MESSAGES or size >= BATCH_CHARACTERS:
            break
    return batch


def _terms(rows: list[_Row]) -> dict[int, str]:
    texts = (chats.indexed(row.conversation_id, row.position, row.content) for row in sorted(rows))
    return {id: index_text(text) for id, text in texts}


def _index(session: Session, terms: dict[int, str]) -> None:
    # One statement for all, or this thread would wait for Python's lock again after each row.
    insert = "INSERT INTO search (rowid, terms) SELECT CAST(key AS INTEGER), value FROM json_each(?)"
    sql(session, insert, json.dumps(terms, ensure_ascii=False))


def save_chats(home: Home, messages: Iterator[ImportedMessage]) -> Imported:
    """All or nothing. Messages that are stored already, or were forgotten, are passed over."""
    with home.db.write() as session, ThreadPoolExecutor(1) as indexer:
        saver, batch, terms = _Saver(home, session), _batch(messages), dict[int, str]()
        while batch or terms:
            rows = saver.save(batch)
            # Indexing is half of the work, so SQLite does that for one batch while Python prepares the next.
            indexing = indexer.submit(_index, session, terms)
            terms, batch = _terms(rows), _batch(messages)
            indexing.result()
        if saver.result.added:
            state.touch(session, "tasks", "record")
    return saver.result


def import_chats(home: Home, path: Path) -> Imported:
    skipped = []

    def messages() -> Iterator[ImportedMessage]:
        for found in read_chats(path, home.settings.timezone):
            if isinstance(found, Skipped):
                skipped.append(found)
            else:
                yield found

    return replace(save_chats(home, messages()), skipped=skipped)


def export_chats(home: Home) -> Iterator[str]:
    """Every message as a line of the plain format, as it was typed: secrets are not masked here."""
    query = select(Message, Conversation.name, Conversation.title).join(
        Conversation, col(Conversation.id) == col(Message.conversation_id)
    )
    with home.db.read() as session:
        in_order = query.order_by(col(Message.conversation_id), col(Message.position))
        for message, conversation, title in session.exec(in_order.execution_options(yield_per=500)):
            time = message.time.astimezone(home.settings.timezone).isoformat()
            line = {
                "id": message.name,
                "conversation": conversation,
                "role": message.role,
                "content": message.content,
            }
            yield json.dumps(line | {"time": time} | ({"title": title} if title else {}), ensure_ascii=False)
