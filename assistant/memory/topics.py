"""Topics. Each is a conversation with a title, a digest and a cursor of its own."""

from collections.abc import Sequence

from sqlmodel import Session

from assistant.digest.extractive import fit
from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory.fold import ROLLING_TOKENS, Turn, gist
from assistant.model.client import Model
from assistant.model.failures import ModelFailure
from assistant.store import chats, state
from assistant.store.tables import Conversation, Message, Point
from assistant.text.masking import mask
from assistant.text.prose import plain, printable
from assistant.text.tokens import clip, tokens

TITLE_TOKENS = 20
MOST_LISTED = 12


def as_title(text: str) -> str:
    return clip(plain(printable(mask(text[:400]))).strip("\"'“”《》「」#*。. "), TITLE_TOKENS)


def title(session: Session, conversation: Conversation) -> str:
    first = None if conversation.title else chats.first_message(session, conversation.id)
    return as_title(first.content if first else conversation.title)


def name_topic(home: Home, model: Model, conversation_id: int) -> None:
    """Give a conversation its title, once its first exchange is over."""
    with home.db.read() as session:
        conversation = session.get(Conversation, conversation_id)
        first = chats.first_message(session, conversation_id)
    if not conversation or conversation.title or not first:
        return
    try:
        reply = model.complete(home.prompts.ask("title", clip(mask(first.content), 200)), "title", most_tokens=60)
    except ModelFailure:
        reply = ""
    with home.db.write() as session:
        if (conversation := session.get(Conversation, conversation_id)) and session.get(Message, first.id):
            conversation.title = as_title(reply.partition("\n")[0]) or as_title(first.content)


def open_topic(home: Home, name: str | None = None) -> Conversation:
    """The named conversation, or the current one, or a new one."""
    with home.db.write() as session:
        conversation = chats.named(session, name) if name else chats.current(session)
        if name and not conversation:
            raise StewardError(f"There is no conversation {name!r}. /topics in a chat lists them.")
        conversation = conversation or chats.begin(session, home.now())
        conversation.used, conversation.closed = home.now(), False
    return conversation


def change_topic(home: Home, old_id: int, title: str = "", taking: Sequence[Message] = ()) -> Conversation:
    """Close a conversation and begin another, which takes over the turn that changed the subject."""
    with home.db.write() as session:
        old, first = session.get(Conversation, old_id), chats.first_message(session, old_id)
        if old and (not first or (taking and first.id == taking[0].id)):
            return old
        new = chats.begin(session, home.now(), as_title(title))
        if old:
            old.closed = True
        chats.move(session, [moved for m in taking if (moved := session.get(Message, m.id))], new)
    return new


def close_topic(home: Home, conversation_id: int) -> None:
    with home.db.write() as session:
        if conversation := session.get(Conversation, conversation_id):
            conversation.closed = True


def _other_topic(home: Home, session: Session, conversation: Conversation) -> list[Point]:
    today = home.today()

    def read() -> list[Point]:
        unfolded = chats.tail(session, conversation.id, 1, today, conversation.folded)
        turns = [t for t in chats.turns(unfolded) if t[0].day == today and t[-1].position > conversation.folded]
        return [point for point in conversation.points if point.day == today] + gist(turns)

    version = (
        today,
        conversation.folded,
        chats.last_position(session, conversation),
        state.get(session, "digests"),
    )
    return home.derived(f"topic {conversation.id}", version, read)


def earlier_today(home: Home, session: Session, current: Conversation | None, spilled: Sequence[Turn]) -> str:
    """All of today that is not in the prompt word for word, by topic. `spilled` are turns that did not fit."""
    others = [c for c in chats.conversations_on(session, home.today()) if not current or c.id != current.id]
    groups = [(c, _other_topic(home, session, c)) for c in others]
    groups += [(current, current.points + gist(spilled))] if current else []
    groups = [(conversation, points) for conversation, points in groups if points]
    budget = min(ROLLING_TOKENS, home.settings.memory.context_tokens // 6)
    headings = {c.id: f"### {title(session, c)}" for c, _ in groups[-MOST_LISTED:]} if len(groups) > 1 else {}
    # Shares are equal, and what a short topic does not need goes to the longer ones.
    budget -= sum(tokens(heading) + 1 for heading in headings.values())
    fitted: dict[int, list[Point]] = {}
    for done, (conversation, points) in enumerate(sorted(groups, key=lambda group: len(group[1]))):
        fitted[conversation.id] = fit(points, max(budget // (len(groups) - done), min(budget, 18)))
        budget -= sum(tokens(point.text) + 2 for point in fitted[conversation.id])
    lines = []
    for conversation, _ in groups:
        lines += [headings[conversation.id]] if conversation.id in headings else []
        lines += [f"- {point.text}" for point in fitted[conversation.id]]
    return "\n".join(lines)


def titles_today(home: Home, session: Session) -> list[str]:
    return [
        title(session, conversation) for conversation in chats.conversations_on(session, home.today())[-MOST_LISTED:]
    ]
