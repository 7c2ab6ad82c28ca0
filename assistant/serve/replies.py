"""What a request is answered with, and what is stored of it."""

from collections.abc import Generator, Sequence
from contextlib import closing

from assistant.chat.changes import Proposals
from assistant.chat.turn import Chat, preview_prompt
from assistant.errors import UsageError
from assistant.home import Home
from assistant.memory import topics
from assistant.serve import repeats
from assistant.serve.protocol import Said


def chore_reply(home: Home, messages: Sequence[Said]) -> Generator[str, None, None]:
    """The app's own prompt, put to the summary model as it is."""
    prompt = [said.model_dump() for said in messages if said.content]
    if not prompt:
        raise UsageError("The request holds no text.")
    yield from (home.model("summary") or home.chat_model()).stream(prompt, "app")


def turn_reply(chat: Chat, dialogue: Sequence[Said], *, retried: bool) -> Generator[str, None, None]:
    """One turn of the current conversation, then its notices."""
    home, text = chat.home, dialogue[-1].content
    # A terminal may have changed the topic since the last request.
    chat.conversation = topics.open_topic(home)
    newest = chat.last_turn()
    earlier = repeats.stored_as(home, dialogue, newest, retried=retried)
    if not earlier:
        try:
            yield from chat.send(text)
        finally:
            if (turn := chat.last_turn()) and (not newest or turn[0].id != newest[0].id):
                repeats.note(home, dialogue, turn[0])
    elif newest and newest[0].id == earlier.id:
        yield from chat.retry()
    else:
        yield from _off_the_record(home, text)
        return
    if chat.reply.notices:
        yield "\n\n" + "\n".join(f"> {notice}  " for notice in chat.reply.notices).rstrip()


def _off_the_record(home: Home, text: str) -> Generator[str, None, None]:
    """Another answer to an older message. Later turns build on the stored one, so that stays."""
    with closing(home.chat_model().stream(preview_prompt(home, text).messages, "chat")) as pieces:
        yield from Proposals().take_out(pieces)
