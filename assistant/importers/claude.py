import re
from typing import Any

from assistant.importers.branches import Exported, Node, Time, Tree

_ROOT = "00000000-0000-4000-8000-000000000000"
_ROLES = {"human": "user", "assistant": "assistant"}
# Older replies carry their reasoning inside the text.
_THINKING = re.compile(r"<antThinking>.*?(?:</antThinking>\s*|\Z)", re.DOTALL)


class _Block(Exported):
    type: str
    text: Any = None


class _Message(Exported):
    uuid: str
    parent_message_uuid: str | None = None
    sender: str
    created_at: Time = None
    text: str | None = None
    content: list[_Block] | None = None


class _Conversation(Exported):
    uuid: str
    name: str | None = None
    created_at: Time = None
    current_leaf_message_uuid: str | None = None
    chat_messages: list[_Message]


def recognises(fields: dict[str, Any]) -> bool:
    return "chat_messages" in fields


def tree(fields: dict[str, Any]) -> Tree:
    chat = _Conversation.model_validate(fields)
    known = {_ROOT, *(message.uuid for message in chat.chat_messages)}
    nodes: list[Node] = []
    for message in chat.chat_messages:
        parent = message.parent_message_uuid
        if parent not in known:
            # Older exports name no parents and list the messages in order.
            parent = nodes[-1].id if nodes else None
        role = _ROLES.get(message.sender, "")
        nodes.append(Node(message.uuid, parent, role, _text(message) if role else "", message.created_at))
    return Tree(chat.uuid, chat.name, chat.created_at, nodes, chat.current_leaf_message_uuid)


def _text(message: _Message) -> str:
    # `text` mixes in reasoning, injected prompts and placeholders for tools, so blocks come first.
    if message.content:
        blocks = [block.text for block in message.content if block.type == "text"]
        text = "\n\n".join(block for block in blocks if isinstance(block, str) and block.strip())
    else:
        text = message.text or ""
    return text if message.sender == "human" else _THINKING.sub("", text)
