from typing import Any

from pydantic import AliasChoices, Field

from assistant.importers.branches import Exported, Node, Time, Tree
from assistant.importers.markup import Markup

_HIDDEN = ("is_visually_hidden_from_conversation", "is_user_system_message", "is_thinking_preamble_message")
# The app draws a widget for U+E200, a kind, fields that each begin with U+E202, and U+E201.
_ENTITY = r'\ue200entity\ue202\["[^"\n]*", ?"'
_JSON = r'(?:"[^"\n\ue200]*"|[\[\]{}\d]|[:,] ?(?=["\[{\d]))*+"?'
_MARKUP = Markup(
    # An entity's name is part of the sentence; other widgets are not.
    rf'{_ENTITY}(?P<name>[^"\ue200\ue201]*)"[^\ue200\ue201]*\ue201',
    r"\ue200(?!cite[^\s\ue200\ue201]*\s)[^\ue200\ue201]*\ue201",
    # A widget that was cut has no end mark, so only what has the shape of a kind or a field goes.
    rf'{_ENTITY}(?:(?P<cut_name>[^"\n\ue200]*)"(?!\w){_JSON})?',
    r"\ue200[a-z_]*",
    rf"\ue202(?:turn\d+[a-z_]*\d*|(?:turn|tur|tu|t)\b|L\d+(?:-L?\d*)?|(?=[\[{{]){_JSON})?",
    r"[\ue201\ue203-\ue206]",
    # Older forms of a citation, whole or cut.
    r"(?:&#8203;|\u200b|^:)?:contentReference\[[a-z]*:?\d*\]?(?:\{[a-z]*=?\d*\}?)?(?:&#8203;|\u200b)?",
    r"【[\d:]+†(?:[^【】\n]*】|[\w-]*)",
)


class _Author(Exported):
    role: str


class _Content(Exported):
    content_type: str = "text"
    parts: list[Any] | None = None


class _Message(Exported):
    id: str | None = None
    author: _Author
    create_time: Time = None
    update_time: Time = None
    content: _Content | None = None
    recipient: str | None = None
    channel: str | None = None
    metadata: dict[str, Any] | None = None


class _Entry(Exported):
    parent: str | None = None
    message: _Message | None = None


class _Conversation(Exported):
    id: str = Field(validation_alias=AliasChoices("conversation_id", "id"))
    title: str | None = None
    create_time: Time = None
    update_time: Time = None
    current_node: str | None = None
    mapping: dict[str, _Entry] | None


def recognises(fields: dict[str, Any]) -> bool:
    return "mapping" in fields


def tree(fields: dict[str, Any]) -> Tree:
    chat = _Conversation.model_validate(fields)
    entries = chat.mapping or {}
    nodes = [_node(key, entry) for key, entry in entries.items()]
    updates = (entry.message.update_time for entry in entries.values() if entry.message)
    updated = chat.update_time or next(filter(None, updates), None)
    return Tree(chat.id, chat.title, chat.create_time, updated, nodes, chat.current_node)


def _node(key: str, entry: _Entry) -> Node:
    message = entry.message
    if message is None:
        return Node(key, entry.parent)
    text = _text(message) if _is_shown(message) else ""
    return Node(key, entry.parent, message.author.role, text, message.create_time, message.id)


def _is_shown(message: _Message) -> bool:
    return (
        message.author.role in ("user", "assistant")
        and message.recipient in (None, "all")  # Any other recipient is a tool.
        and message.channel not in ("analysis", "commentary")
        and not any((message.metadata or {}).get(flag) for flag in _HIDDEN)
    )


def _text(message: _Message) -> str:
    content = message.content
    if content is None or content.content_type not in ("text", "multimodal_text"):
        return ""
    text = "\n".join(filter(None, map(_words, content.parts or ())))
    return text if message.author.role == "user" else _MARKUP.remove(text)


def _words(part: object) -> str:
    match part:
        case str(text) | {"content_type": "audio_transcription", "text": str(text)}:
            return text
    return ""
