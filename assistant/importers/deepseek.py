from collections.abc import Sequence
from typing import Any

from assistant.importers.branches import Exported, Node, Time, Tree
from assistant.importers.markup import Markup

# These number search results, which are left out. The second form is one that was cut.
_MARKUP = Markup(
    r"\[(?:citation|reference): ?\d+(?:, ?\d+)*\]",
    r"\[(?:citation|reference):(?:\d++(?![^\[\]\n]*\])|\Z)",
)


class _Fragment(Exported):
    type: str
    content: Any = None


class _Message(Exported):
    status: str | None = None
    inserted_at: Time = None
    fragments: list[_Fragment]


class _Chat(Exported):
    id: str
    title: str | None = None
    inserted_at: Time = None
    updated_at: Time = None


class _NumberedMessage(_Message):
    id: int
    parent_id: str | None = None


class _CurrentChat(_Chat):
    current_message_id: str | None = None
    messages: list[_NumberedMessage]


class _Entry(Exported):
    parent: str | None = None
    message: _Message | None = None


class _OlderChat(_Chat):
    current_node: str | None = None
    mapping: dict[str, _Entry]


def recognises(fields: dict[str, Any]) -> bool:
    return "inserted_at" in fields and ("messages" in fields or "mapping" in fields)


def tree(fields: dict[str, Any]) -> Tree:
    if "mapping" in fields:
        older = _OlderChat.model_validate(fields)
        nodes = [_node(key, entry.parent, entry.message) for key, entry in older.mapping.items()]
        return Tree(older.id, older.title, older.inserted_at, older.updated_at, nodes, older.current_node)
    chat = _CurrentChat.model_validate(fields)
    nodes = [_node(str(message.id), message.parent_id, message) for message in chat.messages]
    current = chat.current_message_id
    if nodes and all(node.id != current for node in nodes):
        current = str(max(message.id for message in chat.messages))
    return Tree(chat.id, chat.title, chat.inserted_at, chat.updated_at, nodes, current)


def _node(key: str, parent: str | None, message: _Message | None) -> Node:
    if message is None:
        return Node(key, parent)
    # The older layout has no roles, and in both a request marks the user.
    if request := _text(message.fragments, "REQUEST"):
        return Node(key, parent, "user", request, message.inserted_at)
    reply = _text(message.fragments, "RESPONSE") if message.status in (None, "FINISHED") else ""
    return Node(key, parent, "assistant", _MARKUP.remove(reply), message.inserted_at)


def _text(fragments: Sequence[_Fragment], kind: str) -> str:
    contents = [fragment.content for fragment in fragments if fragment.type == kind]
    return "\n\n".join(content for content in contents if isinstance(content, str) and content)
