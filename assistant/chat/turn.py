"""One turn, the same behind every door."""

from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from assistant.chat import steward_lines
from assistant.chat.check import contradictions
from assistant.chat.upkeep import Upkeep
from assistant.errors import StewardError, UsageError
from assistant.home import Home
from assistant.memory import topics
from assistant.memory.prompt import Prompt, bare_prompt, build_prompt
from assistant.model.client import without_reasoning
from assistant.model.failures import ModelFailure
from assistant.pages import live
from assistant.store import chats, notes
from assistant.store import topics as stored_topics
from assistant.store.tables import Message
from assistant.sync.catch_up import catch_up_if_possible
from assistant.sync.scan import follow_settings
from assistant.text.prose import printable

LONGEST_MESSAGE_CHARACTERS = 2_000_000
# Before a turn the vault is looked over again, but the larger it is, the more seldom.
RESCAN_PAUSE_PER_1000_NOTES = timedelta(seconds=0.5)
# How long leaving waits for a fold. One that takes longer is dropped, and made again after the next turn.
PARTING_SECONDS = 30


@dataclass
class Reply:
    text: str = ""
    # What to show after the text: changes made or refused, a new topic, contradictions.
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Alongside:
    """What a chat app sent with a message."""

    # Shown to the model for this turn, and never stored.
    attachment: str = ""
    # Stored messages that the same reply is to answer.
    earlier: Sequence[Message] = ()

    def text_with(self, said: Message) -> str:
        return "\n\n".join(message.content for message in (*self.earlier, said))


_NOTHING = Alongside()


class Chat:
    """A conversation in progress. Call `close` at the end, to let a fold finish."""

    def __init__(self, home: Home, resume: str | None = None, upkeep: Upkeep | None = None) -> None:
        self.home = home
        self.conversation = topics.open_topic(home, resume)
        self.upkeep = upkeep or Upkeep(home)
        self.reply = Reply()
        self._next_look: datetime | None = None

    def look(self) -> str | None:
        """Take in the vault's changes and see that the day has its plan. Returns the problem, if any."""
        home = self.home
        if self._next_look and home.clock() < self._next_look:
            follow_settings(home)
            return None
        problem = catch_up_if_possible(home)
        live.todays_plan(home, None)
        count = notes.count(home.db)
        self._next_look = home.clock() + count // 1000 * RESCAN_PAUSE_PER_1000_NOTES if count >= 1000 else None
        return problem

    def prompt(self, text: str = "") -> Prompt:
        return build_prompt(self.home, self.conversation.id, text)

    def new_topic(self, title: str = "", taking: tuple[Message, ...] = ()) -> bool:
        old = self.conversation
        self.conversation = stored_topics.change(self.home.db, old.id, self.home.now(), topics.as_title(title), taking)
        if self.conversation.id != old.id:
            self.upkeep.ask(old.id)
        return self.conversation.id != old.id

    def resume(self, name: str) -> None:
        old, self.conversation = self.conversation, topics.open_topic(self.home, name)
        if old.id != self.conversation.id:
            stored_topics.close(self.home.db, old.id)
            self.upkeep.ask(old.id)

    def send(self, text: str) -> Generator[str, None, None]:
        """Store the message, then yield the reply as it comes. Closing the generator keeps what came."""
        self.reply = Reply()
        yield from self.answer(self.store(text))

    def store(self, text: str) -> Message:
        """Store a message, in a new topic if it announces one."""
        text = printable(text.replace("\r\n", "\n").replace("\r", "\n")).strip()
        if not text or len(text) > LONGEST_MESSAGE_CHARACTERS:
            raise UsageError(f"A message needs some text, and at most {LONGEST_MESSAGE_CHARACTERS:,} characters.")
        self.home.chat_model()
        if topics.announces_new_topic(text) and self.new_topic():
            self.reply.notices.append(self.home.say("new_topic"))
        return self._store_message(text)

    def last_turn(self) -> list[Message]:
        """The newest message with its reply; empty if there is none."""
        turns = chats.turns(chats.after(self.home.db, self.conversation.id, 0, 20))
        return turns[-1] if turns and turns[-1][0].role == "user" else []

    def retry(self, alongside: Alongside = _NOTHING) -> Generator[str, None, None]:
        """Ask again. The old reply goes only once a new one has begun."""
        turn = self.last_turn()
        if not turn:
            raise StewardError("There is no message to send again.")
        self.reply = Reply()
        yield from self.answer(turn[0], turn[1:], alongside)

    def _store_message(self, text: str) -> Message:
        home = self.home
        self.conversation = stored_topics.use(home.db, self.conversation, home.now())
        return chats.add(home.db, self.conversation, "user", text, home.now(), home.today())

    def _store_reply(self, text: str, said: Message, replacing: Sequence[Message]) -> Message | None:
        return chats.add_reply(self.home.db, said, text, self.home.now(), replacing)

    def _stream(self, said: Message, replacing: Sequence[Message], alongside: Alongside) -> Generator[str, None, None]:
        self.look()
        own = [*alongside.earlier, said, *replacing]
        prompt = build_prompt(self.home, self.conversation.id, alongside.text_with(said), own, alongside.attachment)
        for messages in (prompt.messages, None):
            try:
                yield from self.home.chat_model().stream(messages or bare_prompt(self.home, said.content), "chat")
            except ModelFailure as failure:
                if failure.cause != "moderation" or self.reply.text:
                    raise
                if messages:
                    continue  # Only the message alone can show whether it or the memory was refused.
                self._mark(said, refused=True)
                failure.args = (f"{failure} The message is kept, but left out of later prompts and summaries.",)
                raise
            self.reply.notices += [] if messages else [self.home.say("memory_refused")]
            return self._mark(said, refused=False)

    def _mark(self, said: Message, *, refused: bool) -> None:
        if said.refused != refused:
            chats.mark_refused(self.home.db, said, refused=refused)

    def answer(
        self, said: Message, replacing: Sequence[Message] = (), alongside: Alongside = _NOTHING
    ) -> Generator[str, None, None]:
        """Yield the reply to a stored message, and add it to `self.reply`."""
        home, reply, proposals = self.home, self.reply, steward_lines.Proposals()
        answer = None
        try:
            with closing(self._stream(said, replacing, alongside)) as pieces:
                for piece in proposals.take_out(pieces):
                    reply.text += piece
                    yield piece
        finally:
            if text := without_reasoning(reply.text):
                answer = self._store_reply(text, said, replacing)
        # A change may have been asked for in any of the messages that the reply answers.
        asked = Message.model_validate(said.model_dump() | {"content": alongside.text_with(said)})
        if told := steward_lines.apply(home, proposals, asked):
            reply.notices += told
            answer = answer or self._store_reply("\n".join(told), said, replacing)
            live.refresh_if_possible(home)
        earlier = [message for message in alongside.earlier if message.conversation_id == said.conversation_id]
        if answer and proposals.topic is not None and self.new_topic(proposals.topic, (*earlier, said, answer)):
            reply.notices.append(home.say("new_topic"))
        self.upkeep.ask(self.conversation.id)
        if home.settings.memory.check_replies:
            try:
                reply.notices += contradictions(home, said.content, reply.text)
            except ModelFailure as failure:
                reply.notices.append(f"The reply was not checked. {failure}")

    def close(self, seconds: float = PARTING_SECONDS) -> None:
        with suppress(KeyboardInterrupt):
            self.upkeep.wait(seconds)


def preview_prompt(home: Home, text: str, attachment: str = "") -> Prompt:
    """What the current conversation would send with a message. The message is not stored."""
    live.todays_plan(home, None)
    conversation = chats.current(home.db)
    return build_prompt(home, conversation.id if conversation else None, text, attachment=attachment)
