"""Chats into the database, and out of it again."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date
from itertools import islice
from pathlib import Path

from sqlmodel import Session, col, select

from assistant.home import Home
from assistant.importers.files import read_chats
from assistant.importers.message import ImportedMessage
from assistant.store import chats, index, state
from assistant.store.database import sql, sql_many
from assistant.store.tables import Conversation, Forgotten, Message
from assistant.text.prose import printable
from assistant.text.tokens import tokens

BATCH = 500


@dataclass
class Imported:
    added: int = 0
    known: int = 0
    days: set[date] = field(default_factory=set)
    tokens: int = 0


@dataclass
class _Thread:
    id: int
    position: int
    names: set[str]
    # The day of the last question, which its reply belongs to as well.
    day: date | None


def _thread(session: Session, message: ImportedMessage) -> _Thread:
    conversation = chats.named(session, message.conversation)
    if not conversation:
        conversation = Conversation(name=message.conversation, title=printable(message.title)[:200])
        session.add(conversation)
        session.flush()
        return _Thread(conversation.id, 0, set(), None)
    names = {name for (name,) in sql(session, "SELECT name FROM message WHERE conversation_id = ?", conversation.id)}
    return _Thread(conversation.id, chats.last_position(session, conversation), names, None)


def save_chats(home: Home, messages: Iterator[ImportedMessage]) -> Imported:
    """All or nothing. Messages that are stored already, or were forgotten, are passed over."""
    result, threads = Imported(), dict[str, _Thread]()
    with home.db.write() as session:
        forgotten = set(session.exec(select(Forgotten.key)))
        while batch := list(islice(messages, BATCH)):
            rows = []
            for message in batch:
                thread = threads.get(message.conversation) or threads.setdefault(
                    message.conversation, _thread(session, message)
                )
                day = home.day_of(message.time)
                if message.role != "user" and thread.day and 0 <= (day - thread.day).days <= 1:
                    day = thread.day
                thread.day = day if message.role == "user" else None
                if message.id in thread.names or (
                    forgotten and chats.forgotten_key(message.conversation, message.id) in forgotten
                ):
                    result.known += 1
                    continue
                thread.names.add(message.id)
                thread.position += 1
                time = message.time.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")
                rows.append(
                    (
                        thread.id,
                        thread.position,
                        message.id,
                        message.role,
                        message.content,
                        time,
                        day.isoformat(),
                    )
                )
                result.days.add(day)
                result.tokens += tokens(message.content)
            sql_many(session, "INSERT INTO message VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", rows)
            index.add(session, (chats.indexed(row[0], row[1], row[4]) for row in sorted(rows)))
            result.added += len(rows)
        for thread in threads.values():
            if not thread.position:
                sql(session, "DELETE FROM conversation WHERE id = ? AND used IS NULL", thread.id)
        if result.added:
            state.touch(session, "tasks", "record")
    return result


def import_chats(home: Home, path: Path) -> Imported:
    return save_chats(home, read_chats(path, home.settings.timezone))


def export_chats(home: Home) -> Iterator[str]:
    """Every message as a line of the plain format, as it was typed: secrets are not masked here."""
    query = select(Message, Conversation.name, Conversation.title).join(
        Conversation, col(Conversation.id) == col(Message.conversation_id)
    )
    with home.db.read() as session:
        in_order = query.order_by(col(Message.conversation_id), col(Message.position)).execution_options(
            yield_per=BATCH
        )
        for message, conversation, title in session.exec(in_order):
            time = message.time.astimezone(home.settings.timezone).isoformat()
            line = {
                "id": message.name,
                "conversation": conversation,
                "role": message.role,
                "content": message.content,
            }
            yield json.dumps(line | {"time": time} | ({"title": title} if title else {}), ensure_ascii=False)
