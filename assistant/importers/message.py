import re
from dataclasses import dataclass
from datetime import datetime

_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class ImportedMessage:
    conversation: str
    id: str  # Unique only within its conversation.
    role: str  # "user" or "assistant"
    content: str
    time: datetime  # Always aware.
    title: str = ""


@dataclass(frozen=True)
class Skipped:
    """A conversation that could not be read. Its id and title are empty if the export gives none."""

    conversation: str
    title: str
    place: str  # Such as "conversations.json, conversation 3".
    reason: str


class OddConversation(Exception):
    """A fault that spoils one conversation only, such as "it has no messages"."""


class BadChat(Exception):
    """A fault inside a file: the cause, then the next step. Whoever opened the file adds its name."""


def storable(text: str) -> str:
    """JSON can spell NUL and half an emoji, which SQLite cuts short at and refuses."""
    return _HALF_A_PAIR.sub("\ufffd", text.replace("\0", ""))
