"""Erasing facts, turns and conversations from the database, with all that was derived from them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from sqlmodel import Session, col, select

from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory import facts
from assistant.memory.facts import Known
from assistant.store import chats, digests, state
from assistant.store.database import sql
from assistant.store.sources import InNote, place_of, places, row_of
from assistant.store.tables import Conversation, Decision, Digest, Forgotten, Message, Page, Plan
from assistant.text.masking import mask
from assistant.text.terms import content_terms, mentions
from assistant.text.tokens import clip

MOST_SHOWN = 12


@dataclass
class Forgetting:
    facts: list[Known] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    # Conversations that stay, but whose title holds the words.
    titled: list[Conversation] = field(default_factory=list)
    # Lines for the preview: what goes, and where the words stay.
    going: list[str] = field(default_factory=list)
    beyond_reach: list[str] = field(default_factory=list)


def _whole_turns(session: Session, messages: Collection[Message]) -> list[Message]:
    ids = {message.id for message in messages}
    conversations = dict.fromkeys(message.conversation_id for message in messages)
    turns = (turn for id in conversations for turn in chats.turns(chats.after(session, id, 0)))
    return [message for turn in turns if any(m.id in ids for m in turn) for message in turn]


def _containing(session: Session, text: str) -> list[Message]:
    query = select(Message).where(col(Message.content).icontains(text, autoescape=True))
    forms = (text, f"{text}s", f"{text}es")
    return [message for message in session.exec(query) if any(mentions(message.content, form) for form in forms)]


def _select(session: Session, target: str, known: list[Known]) -> tuple[list[Known], list[Message], list[str]]:
    """The facts and messages that a target names, and the words that the user wants gone."""
    if fact := next((fact for fact in known if fact.id == target), None):
        stated = (row_of(statement.source) for statement in fact.statements)
        said = [message for row in stated if row.startswith("m") and (message := session.get(Message, int(row[1:])))]
        return [fact], said, [fact.first.value]
    if conversation := chats.named(session, target):
        return [], chats.after(session, conversation.id, 0), []
    name, _, message_name = target.rpartition("/")
    named = select(Message).where(Message.name == message_name)
    if conversation := chats.named(session, name):
        return [], list(session.exec(named.where(Message.conversation_id == conversation.id))), []
    if not name and (found := session.exec(named).all()):
        if len(found) > 1:
            raise StewardError(
                f"{len(found)} conversations have a message {target!r}. Give it as CONVERSATION/MESSAGE."
            )
        return [], list(found), []
    if len(target) < 2:
        raise StewardError("Give an id, or at least two characters of the text to forget.")
    about = [
        fact for fact in known if mentions(f"{fact.first.subject} {fact.first.relation} {fact.first.value}", target)
    ]
    return about, _containing(session, target), [target]


def _going(home: Home, session: Session, found: Forgetting) -> list[str]:
    lines = [f"fact {fact.id}: {fact.text(home)}" for fact in found.facts]
    lines += [f"title of {conversation.name}: {conversation.title}" for conversation in found.titled]
    for message in found.messages[:MOST_SHOWN]:
        text = clip(" ".join(mask(message.content).split()), 40)
        lines.append(f"message {place_of(session, message)} ({message.day}, {message.role}): {text}")
    more = len(found.messages) - MOST_SHOWN
    return lines + [f"and {more} more messages"] * (more > 0)


def _beyond_reach(home: Home, session: Session, found: Forgetting, words: list[str]) -> list[str]:
    rows, lines = set(map(chats.message_source, found.messages)), []
    sources = places(session, (statement.source for fact in found.facts for statement in fact.statements))
    paths = {place.path for place in sources if isinstance(place, InNote) and place.line}
    for word in words:
        query = "SELECT path FROM line JOIN note ON note.id = line.id >> 22 WHERE instr(lower(text), lower(?))"
        paths |= {path for (path,) in sql(session, query, word)}
        edited = (page for page in session.exec(select(Page)) if any(mentions(a.text, word) for a in page.added))
        paths |= {home.page_path(page.name) for page in edited}
        if others := [m for m in _containing(session, word) if chats.message_source(m) not in rows]:
            lines.append(f"{len(others)} other messages mention {word!r}; forget those words to erase them")
        added = session.exec(select(Decision).where(Decision.action == "add"))
        lines += [f"the task {d.text!r}" for d in added if mentions(d.text, word) and d.source not in rows]
    return [
        *lines,
        f"your own notes{': ' + ', '.join(sorted(paths)[:MOST_SHOWN]) if paths else ''}",
        "backups, exports, the vault's git history and sync copies, and what a provider has kept",
    ]


def preview(home: Home, target: str) -> Forgetting:
    """`target` is a fact's id, a conversation's, `conversation/message`, or words that they hold."""
    known, target = facts.all_facts(home), target.strip()
    with home.db.read() as session:
        chosen, messages, words = _select(session, target, known)
        titled = session.exec(select(Conversation).where(col(Conversation.title).icontains(target, autoescape=True)))
        found = Forgetting(chosen, _whole_turns(session, messages))
        found.titled = [
            conversation for conversation in titled if target in words and mentions(conversation.title, target)
        ]
        if not found.facts and not found.messages and not found.titled:
            raise StewardError(
                f"No fact, message or conversation matches {target!r}. Try `steward search` or `steward facts`."
            )
        rows = set(map(chats.message_source, found.messages))
        found.facts += [k for k in known if k not in chosen and all(row_of(s.source) in rows for s in k.statements)]
        found.going, found.beyond_reach = _going(home, session, found), _beyond_reach(home, session, found, words)
    return found


def erase(home: Home, found: Forgetting) -> None:
    today = home.today()
    with home.db.write() as session:
        messages = [message for known in found.messages if (message := session.get(Message, known.id))]
        for fact in found.facts:
            facts.retract(session, fact, today)
        for conversation in filter(None, (session.get(Conversation, known.id) for known in found.titled)):
            conversation.title = ""
        # A summary may have any of its input in any of its points, so those of these days go whole.
        days = {message.day for message in messages}
        for digest in session.exec(select(Digest).where(Digest.part != "notes")).all():
            if any(digest.start <= day <= digest.end for day in days):
                digests.erase(session, digest)
        _erase_tasks(session, set(map(chats.message_source, messages)))
        for id, own in groupby(messages, lambda message: message.conversation_id):
            _erase_from(session, session.get_one(Conversation, id), list(own), today)
        facts.drop_unsourced(session)
        state.touch(session, "digests", "record")
        state.put(session, "needs scrubbing", 1)


def _erase_from(session: Session, conversation: Conversation, messages: list[Message], today: date) -> None:
    opening = chats.first_message(session, conversation.id)
    for message in messages:
        session.merge(Forgotten(key=chats.forgotten_key(conversation.name, message.name), day=today))
    chats.erase(session, messages)
    left = chats.after(session, conversation.id, 0)
    if not left:
        session.delete(conversation)
        return
    title = content_terms(conversation.title)
    if left[0] is not opening or any(title & content_terms(message.content) for message in messages):
        conversation.title = ""
    if messages[0].position <= conversation.folded:
        # Today's other turns go back into the prompt, to be folded again.
        before_today = max((message.position for message in left if message.day < today), default=0)
        conversation.folded, conversation.points = min(before_today, conversation.folded), []


def _erase_tasks(session: Session, rows: set[str]) -> None:
    """A task that was added by an erased message goes with it. Other decisions only lose their source."""
    decisions = session.exec(select(Decision)).all()
    texts = {decision.text for decision in decisions if decision.source in rows and decision.action == "add"}
    for decision in decisions:
        if decision.text in texts:
            session.delete(decision)
        elif decision.source in rows:
            decision.source = ""
    for plan in session.exec(select(Plan)) if texts else ():
        plan.items = [item for item in plan.items if item.title not in texts]
    state.touch(session, "tasks", "record")
