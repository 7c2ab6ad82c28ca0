"""What a request is answered with, and what is stored of it."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing

from assistant.chat.steward_lines import Proposals
from assistant.chat.turn import Alongside, Chat, Reply, preview_prompt
from assistant.errors import UsageError
from assistant.home import Home
from assistant.memory import topics
from assistant.serve import repeats
from assistant.serve.attachments import in_system_prompt, unwrap
from assistant.serve.protocol import AppMessage, Asked
from assistant.store import chats
from assistant.store.tables import Message


def housekeeping_reply(home: Home, messages: Sequence[AppMessage]) -> Generator[str, None, None]:
    """The app's own prompt, put to the summary model as it is."""
    prompt = [{"role": message.role, "content": message.content} for message in messages if message.content]
    if not prompt:
        raise UsageError("The request holds no text.")
    yield from (home.model("summary") or home.chat_model()).stream(prompt, "app")


def turn_reply(chat: Chat, asked: Asked, *, retried: bool) -> Generator[str, None, None]:
    """One turn of the current conversation, then its notices."""
    home = chat.home
    dialogue, attachment = _read(asked)
    if not dialogue.typed and not attachment:
        raise UsageError("A message needs some text.")
    # A terminal may have changed the topic since the last request.
    chat.conversation = topics.open_topic(home)
    newest = chat.last_turn()
    repeated = repeats.stored_as(home, dialogue, newest, retried=retried) if dialogue.typed else None
    if not dialogue.typed or (repeated and not (newest and newest[0].id == repeated.id)):
        yield from _off_the_record(home, "\n\n".join(dialogue.typed), attachment)
        return
    stored = repeats.earlier_stored_as(home, dialogue, chat.conversation.id)
    if repeated:
        yield from chat.retry(Alongside(attachment, _unanswered(home, stored.values())))
    else:
        chat.reply = Reply()
        *earlier, last = _store(chat, dialogue, stored)
        yield from chat.answer(last, alongside=Alongside(attachment, _unanswered(home, earlier)))
    if chat.reply.notices:
        yield "\n\n" + "\n".join(f"> {notice}  " for notice in chat.reply.notices).rstrip()


def _read(asked: Asked) -> tuple[repeats.Dialogue, str]:
    """The dialogue as it was typed, and all that the app attached for this turn."""
    messages = asked.dialogue
    start = max((n for n, message in enumerate(messages, start=1) if message.role != "user"), default=0)
    history = [(m.role, unwrap(m.parts).typed if m.role == "user" else m.content) for m in messages[:start]]
    new = [unwrap(message.parts) for message in messages[start:]]
    files = [file for message in new for file in message.files]
    sources = [source for message in new for source in message.sources]
    sources += [found for m in asked.messages if m.role == "system" for found in in_system_prompt(m.content)]
    dialogue = repeats.Dialogue(history, [message.typed for message in new if message.typed], files)
    return dialogue, "\n\n".join(dict.fromkeys(files + sources))


def _store(chat: Chat, dialogue: repeats.Dialogue, stored: Mapping[int, Message | None]) -> list[Message]:
    """The typed messages as they are in the record, after adding those that it lacks."""
    messages = []
    for count, text in enumerate(dialogue.typed, start=1):
        if message := stored[count] if count in stored else chat.store(text):
            repeats.note(chat.home, dialogue, count, message)
            messages.append(message)
    return messages


def _unanswered(home: Home, messages: Iterable[Message | None]) -> list[Message]:
    """Those that this reply is for. One that was answered or refused keeps its place in the history."""

    def is_answered(message: Message) -> bool:
        following = chats.between(home.db, message.conversation_id, message.position + 1, message.position + 1)
        return any(other.role == "assistant" for other in following)

    return [message for message in messages if message and not message.refused and not is_answered(message)]


def _off_the_record(home: Home, text: str, attachment: str) -> Generator[str, None, None]:
    """An answer to an attachment alone, or another to an older message, whose stored answer later turns build on."""
    with closing(home.chat_model().stream(preview_prompt(home, text, attachment).messages, "chat")) as pieces:
        yield from Proposals().take_out(pieces)
