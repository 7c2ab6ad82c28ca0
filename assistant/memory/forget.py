"""Erasing facts, turns and conversations from the database, with all that was derived from them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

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
from assistant.text.terms import mentions
from assistant.text.tokens import clip

MOST_SHOWN = 12


@dataclass
class Forgetting:
    facts: list[Known] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    # Lines for the preview: what goes, and where the words stay.
    going: list[str] = field(default_factory=list)
    beyond_reach: list[str] = field(default_factory=list)


def _whole_turns(session: Session, messages: Iterable[Message]) -> list[Message]:
    found: dict[int, Message] = {}
    for message in messages:
        near = select(Message).where(
            Message.conversation_id == message.conversation_id,
            col(Message.position).between(message.position - 10, message.position + 10),
        )
        turns = chats.turns(session.exec(near.order_by(col(Message.position))).all())
        found |= {m.id: m for turn in turns if any(m.id == message.id for m in turn) for m in turn}
    return list(found.values())


def _containing(session: Session, text: str) -> list[Message]:
    query = select(Message).where(col(Message.content).icontains(text, autoescape=True))
    return [message for message in session.exec(query) if mentions(message.content, text)]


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


def preview(home: Home, target: str) -> Forgetting:
    """`target` is a fact's id, a conversation's, `conversation/message`, or words that they hold."""
    known = facts.all_facts(home)
    with home.db.read() as session:
        chosen, messages, words = _select(session, target.strip(), known)
        messages = _whole_turns(session, messages)
        if not chosen and not messages:
            raise StewardError(
                f"No fact, message or conversation matches {target!r}. Try `steward search` or `steward facts`."
            )
        rows = set(map(chats.message_source, messages))
        chosen += [k for k in known if k not in chosen and all(row_of(s.source) in rows for s in k.statements)]
        found = Forgetting(chosen, messages, [f"fact {fact.id}: {fact.text(home)}" for fact in chosen])
        for message in messages[:MOST_SHOWN]:
            text = clip(" ".join(mask(message.content).split()), 40)
            found.going.append(f"message {place_of(session, message)} ({message.day}, {message.role}): {text}")
        found.going += [f"and {len(messages) - MOST_SHOWN} more messages"] * (len(messages) > MOST_SHOWN)

        sources = places(session, (statement.source for fact in chosen for statement in fact.statements))
        paths = {place.path for place in sources if isinstance(place, InNote) and place.line}
        for word in words:
            query = "SELECT path FROM line JOIN note ON note.id = line.id >> 22 WHERE instr(lower(text), lower(?))"
            paths |= {path for (path,) in sql(session, query, word)}
            edited = (page for page in session.exec(select(Page)) if any(mentions(a.text, word) for a in page.added))
            paths |= {home.page_path(page.name) for page in edited}
            if others := [m for m in _containing(session, word) if chats.message_source(m) not in rows]:
                found.beyond_reach.append(
                    f"{len(others)} other messages mention {word!r}; forget those words to erase them"
                )
    found.beyond_reach.append(f"your own notes{': ' + ', '.join(sorted(paths)[:MOST_SHOWN]) if paths else ''}")
    found.beyond_reach.append("backups, exports, the vault's git history and sync copies, and what a provider has kept")
    return found


def erase(home: Home, found: Forgetting) -> None:
    today = home.today()
    with home.db.write() as session:
        messages = [message for known in found.messages if (message := session.get(Message, known.id))]
        rows = set(map(chats.message_source, messages))
        for fact in found.facts:
            facts.retract(session, fact, today)
        # A summary may have any of its input in any of its points, so those of these days go whole.
        days = {message.day for message in messages}
        for digest in session.exec(select(Digest).where(Digest.part != "notes")).all():
            if any(digest.start <= day <= digest.end for day in days):
                digests.erase(session, digest)
        _erase_tasks(session, rows)
        conversations = [session.get_one(Conversation, id) for id in {message.conversation_id for message in messages}]
        names = {conversation.id: conversation.name for conversation in conversations}
        for message in messages:
            session.merge(Forgotten(key=chats.forgotten_key(names[message.conversation_id], message.name), day=today))
        chats.erase(session, messages)
        session.flush()
        for conversation in conversations:
            first = chats.first_message(session, conversation.id)
            if not first:
                session.delete(conversation)
                continue
            conversation.title = ""
            if any(m.conversation_id == conversation.id and m.position <= conversation.folded for m in messages):
                # Today's other turns go back into the prompt, to be folded again.
                earlier = [m.position for m in chats.after(session, conversation.id, 0) if m.day < today]
                conversation.folded, conversation.points = (
                    min(max(earlier, default=0), conversation.folded),
                    [],
                )
        facts.drop_unsourced(session)
        state.touch(session, "digests")
        state.put(session, "needs scrubbing", 1)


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
