"""Conversations and their messages."""

import secrets
from collections.abc import Iterator, Sequence
from datetime import date, datetime

from sqlalchemy import func
from sqlmodel import Session, col, select

from assistant.store import index, state
from assistant.store.database import sql
from assistant.store.tables import Conversation, Message
from assistant.text.fingerprint import fingerprint
from assistant.text.masking import mask


def message_source(message: Message) -> str:
    return f"m{message.id}"


def forgotten_key(conversation: str, message: str) -> str:
    return fingerprint("message", conversation, message)


def named(session: Session, name: str) -> Conversation | None:
    return session.exec(select(Conversation).where(Conversation.name == name)).first()


def current(session: Session) -> Conversation | None:
    query = select(Conversation).where(col(Conversation.used).is_not(None), ~col(Conversation.closed))
    return session.exec(query.order_by(col(Conversation.used).desc(), col(Conversation.id).desc())).first()


def begin(session: Session, now: datetime, title: str = "") -> Conversation:
    name = ""
    while not name or named(session, name):
        name = f"c{secrets.token_hex(3)}"
    conversation = Conversation(name=name, used=now, title=title)
    session.add(conversation)
    session.flush()
    return conversation


def recent(session: Session, limit: int) -> list[tuple[Conversation, date]]:
    """Conversations with the day of their last message, newest first."""
    query = "SELECT conversation_id, max(day) FROM message GROUP BY 1 ORDER BY 2 DESC, 1 DESC LIMIT ?"
    rows = sql(session, query, limit).fetchall()
    return [(session.get_one(Conversation, id), date.fromisoformat(day)) for id, day in rows]


def conversations_on(session: Session, day: date) -> Sequence[Conversation]:
    held = select(Message.conversation_id).where(Message.day == day)
    return session.exec(select(Conversation).where(col(Conversation.id).in_(held)).order_by(col(Conversation.id))).all()


def last_position(session: Session, conversation: Conversation) -> int:
    last = session.exec(select(func.max(Message.position)).where(Message.conversation_id == conversation.id)).one()
    # Erasing the newest messages must not put later ones behind the fold cursor.
    return max(last or 0, conversation.folded)


def indexed(conversation_id: int, position: int, content: str) -> tuple[int, str]:
    return index.row_id(index.MESSAGE, conversation_id, position), mask(content)


def _indexed(messages: Sequence[Message]) -> list[tuple[int, str]]:
    return [indexed(message.conversation_id, message.position, message.content) for message in messages]


def _next_position(session: Session, conversation: Conversation, answering: Message | None) -> int:
    """A reply goes right after its message, even if another terminal has spoken meanwhile."""
    if answering:
        place = answering.position + 1
        if place > conversation.folded and not between(session, conversation.id, place, place):
            return place
    awaits_reply = any(message.role == "user" for message in after(session, conversation.id, 0, 1))
    return last_position(session, conversation) + 1 + awaits_reply


def add(
    session: Session,
    conversation: Conversation,
    role: str,
    content: str,
    now: datetime,
    day: date,
    answering: Message | None = None,
) -> Message:
    message = Message(
        conversation_id=conversation.id,
        position=_next_position(session, conversation, answering),
        name=f"m{secrets.token_hex(5)}",
        role=role,
        content=content,
        time=now,
        day=day,
    )
    session.add(message)
    index.add(session, _indexed([message]))
    state.touch(session, "record")
    return message


def move(session: Session, messages: Sequence[Message], target: Conversation) -> None:
    index.remove(session, _indexed(messages))
    for position, message in enumerate(messages, start=last_position(session, target) + 1):
        message.conversation_id, message.position = target.id, position
        session.add(message)
    index.add(session, _indexed(messages))


def erase(session: Session, messages: Sequence[Message]) -> None:
    index.remove(session, _indexed(messages))
    for message in messages:
        session.delete(message)
    state.touch(session, "record")


def after(session: Session, conversation_id: int, position: int, limit: int | None = None) -> list[Message]:
    """The messages after a position, in order; with a limit, the newest of them."""
    query = select(Message).where(Message.conversation_id == conversation_id, Message.position > position)
    return list(session.exec(query.order_by(col(Message.position).desc()).limit(limit)))[::-1]


def between(session: Session, conversation_id: int, first: int, last: int) -> Sequence[Message]:
    query = select(Message).where(Message.conversation_id == conversation_id)
    return session.exec(query.where(col(Message.position).between(first, last)).order_by(col(Message.position))).all()


def unfolded_on(session: Session, day: date, except_in: int | None) -> Sequence[Message]:
    """A day's messages that no rolling digest stands for yet."""
    query = select(Message).join(Conversation, col(Conversation.id) == col(Message.conversation_id))
    query = query.where(Message.day == day, Message.position > Conversation.folded, Conversation.id != except_in)
    return session.exec(query.order_by(col(Message.conversation_id), col(Message.position))).all()


def tail(session: Session, conversation_id: int, count: int, day: date, cursor: int) -> list[Message]:
    """The newest `count` messages, and further back to take in all of a day's that are after the cursor."""
    query = "SELECT min(position) FROM message WHERE day = ? AND conversation_id = ? AND position > ?"
    (first,) = sql(session, query, day.isoformat(), conversation_id, cursor).fetchone()
    newest = after(session, conversation_id, 0, count)
    return after(session, conversation_id, first - 1) if first and first < newest[0].position else newest


def count_turns(session: Session, conversation_id: int) -> int:
    query = "SELECT count(*) FROM message WHERE conversation_id = ? AND role = 'user'"
    return int(sql(session, query, conversation_id).fetchone()[0])


def first_message(session: Session, conversation_id: int) -> Message | None:
    query = select(Message).where(Message.conversation_id == conversation_id).order_by(col(Message.position))
    return session.exec(query.limit(1)).first()


def opening_words(session: Session, conversation_id: int) -> Message | None:
    query = select(Message).where(Message.conversation_id == conversation_id, ~col(Message.refused))
    return session.exec(query.order_by(col(Message.position)).limit(1)).first()


def refused_rows(session: Session) -> set[int]:
    found = sql(session, "SELECT conversation_id, position FROM message WHERE refused")
    return {index.row_id(index.MESSAGE, *place) for place in found}


def on_day(session: Session, day: date) -> Sequence[Message]:
    query = select(Message).where(Message.day == day)
    return session.exec(query.order_by(col(Message.conversation_id), col(Message.position))).all()


def contents(session: Session) -> Iterator[tuple[int, str]]:
    """Every message's id and text, by conversation."""
    return sql(session, "SELECT id, content FROM message ORDER BY conversation_id, position")


def last_said(session: Session, limit: int) -> list[str]:
    """The user's newest messages, oldest first."""
    query = select(Message.content).where(Message.role == "user").order_by(col(Message.id).desc())
    return list(session.exec(query.limit(limit)))[::-1]


def days_chatted(session: Session) -> set[date]:
    return {date.fromisoformat(day) for (day,) in sql(session, "SELECT DISTINCT day FROM message")}


def turns(messages: Sequence[Message]) -> list[list[Message]]:
    """Each user message with the replies to it."""
    found: list[list[Message]] = []
    for message in messages:
        if message.role == "user" or not found:
            found.append([])
        found[-1].append(message)
    return found
