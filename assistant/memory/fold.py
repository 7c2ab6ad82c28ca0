"""The window, and the fold that moves its oldest turns into the conversation's rolling digest."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlmodel import Session

from assistant.digest import material
from assistant.digest.condenser import Condensed, Condenser
from assistant.digest.extractive import EXCERPT, extract, fit
from assistant.home import Home
from assistant.memory import facts
from assistant.model.client import Model
from assistant.model.failures import ModelFailure
from assistant.settings import Memory
from assistant.store import chats
from assistant.store.tables import Conversation, Message, Point
from assistant.text.tokens import tokens

Turn = list[Message]
ROLLING_TOKENS = 800
ROLLING_POINTS = 12
# Of earlier days, only this many messages are read back into a resumed conversation.
MOST_OLD_MESSAGES = 200


def window_size(memory: Memory) -> int:
    return {"buffer": sys.maxsize, "summary": 0}.get(memory.mode, memory.window_turns)


@dataclass
class Window:
    # Every turn that the digest does not stand for, and the newest turns whether it does or not.
    turns: list[Turn]
    unfolded: list[Turn]


def window(
    session: Session, conversation: Conversation, memory: Memory, today: date, without: Sequence[Message] = ()
) -> Window:
    messages = chats.tail(session, conversation.id, MOST_OLD_MESSAGES, today, conversation.folded)
    turns = chats.turns([message for message in messages if all(message.id != other.id for other in without)])
    unfolded = [turn for turn in turns if turn[-1].position > conversation.folded]
    size = window_size(memory) if memory.mode == "window" else max(window_size(memory), len(unfolded))
    return Window(turns[max(len(turns) - size, 0) :], unfolded)


def gist(turns: Sequence[Turn]) -> list[Point]:
    """The extractive fold: one sentence from every turn."""
    points = []
    for turn in turns:
        items = material.from_message(turn[0])
        found = extract(items, 1)
        points += found or [Point(kind=EXCERPT, text=i.text, sources=i.sources, day=i.day) for i in items[:1]]
    return points


def due(conversation: Conversation, unfolded: list[Turn], memory: Memory) -> list[Turn]:
    if memory.mode in ("buffer", "window"):
        return []
    if conversation.closed:
        return unfolded
    beyond = unfolded[: max(len(unfolded) - window_size(memory), 0)]
    if beyond and beyond[-1] is unfolded[-1] and beyond[-1][-1].role == "user":
        beyond.pop()  # Its reply may still be on the way.
    many = len(beyond) >= (1 if memory.mode == "summary" else memory.fold_turns)
    return beyond if many or sum(tokens(m.content) for turn in beyond for m in turn) > memory.fold_tokens else []


def fold(home: Home, model: Model, conversation_id: int) -> bool:
    """Fold one conversation if it is due. Raises ModelFailure, and then its turns stay where they are."""
    memory, today = home.settings.memory, home.today()
    with home.db.read() as session:
        before = session.get(Conversation, conversation_id)
        turns = due(before, window(session, before, memory, today).unfolded, memory) if before else []
    if not before or not turns:
        return False
    messages = [message for turn in turns for message in turn]
    earlier = [replace(item, label=home.say("earlier")) for item in material.from_points(before.points)]
    items = earlier + material.from_messages(messages)
    known = facts.reminders(home, " ".join(m.content for m in messages if m.role == "user"))
    try:
        result = Condenser(home, model, "fold", ROLLING_POINTS, known).condense(items)
    except ModelFailure as failure:
        if failure.cause not in ("garbled", "moderation", "overflow"):
            raise
        result = Condensed(gist(turns))
    # What the model passed over in silence is kept while there is room.
    covered = {source for point in result.points if point.kind != "overview" for source in point.sources}
    passed_over = [
        p for p in before.points if p.kind != "overview" and p.day >= today and covered.isdisjoint(p.sources)
    ]
    room = ROLLING_TOKENS - sum(tokens(point.text) + 2 for point in result.points)
    points = fit(result.points[:1] + fit(passed_over, room) + result.points[1:], ROLLING_TOKENS)

    with home.db.write() as session:
        now = session.get(Conversation, conversation_id)
        still_there = (session.get(Message, message.id) for message in messages)
        intact = all(message and message.conversation_id == conversation_id for message in still_there)
        if not now or (now.folded, now.points) != (before.folded, before.points) or not intact:
            return False
        now.folded, now.points = messages[-1].position, points
        facts.save(session, result.facts)
    return True
