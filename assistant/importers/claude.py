from typing import Any

from assistant.importers.branches import Exported, Node, Time, Tree
from assistant.importers.markup import Markup

_ROOT = "00000000-0000-4000-8000-000000000000"
_ROLES = {"human": "user", "assistant": "assistant"}
# A reply can be stamped a moment before its question.
_SAME_TIME_SECONDS = 1
_NOTICE = (
    r"```\s*+(?:This block is not supported on your current device"
    r"|(?:Viewing )?[Aa]rtifacts [^\n`]{0,100}supported on mobile)(?: yet)?\.?\s*+```"
)
_ATTRIBUTES = r'(?:\s++[\w-]++="[^"\n]*+")*+'
_MARKUP = Markup(
    # Older replies carry their reasoning inside the text. Without its end tag, it is one paragraph.
    r"<antThinking>(?:(?!<antThinking>).)*?</antThinking>\s*",
    r"^<antThinking>.*?(?:\n\n|\Z)",
    rf"<antArtifact{_ATTRIBUTES}\s*>\n?(?P<artifact>(?:(?!<antArtifact\s).)*?)\n?</antArtifact>",
    r"<(?:\w+:)?cite index=[^<>]*>(?P<cited>(?:(?!cite index=).)*?)</(?:\w+:)?cite>",
    # A tag that lost its partner, or was itself cut.
    rf'</?ant(?:Artifact|Thinking)\b{_ATTRIBUTES}(?:\s*/?>| [\w-]+="?[\w./-]*)?',
    rf"^[ \t]*{_NOTICE}\n*|{_NOTICE}",
)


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
    updated_at: Time = None
    current_leaf_message_uuid: str | None = None
    chat_messages: list[_Message] | None


def recognises(fields: dict[str, Any]) -> bool:
    return "chat_messages" in fields


def tree(fields: dict[str, Any]) -> Tree:
    chat = _Conversation.model_validate(fields)
    messages = chat.chat_messages or []
    known = {message.uuid for message in messages}
    if not any(message.parent_message_uuid in known for message in messages):
        messages = _by_time(messages)
    nodes: list[Node] = []
    for message in messages:
        parent = message.parent_message_uuid
        if parent != _ROOT and parent not in known:
            # Older exports name no parents.
            parent = nodes[-1].id if nodes else None
        role = _ROLES.get(message.sender, "")
        nodes.append(Node(message.uuid, parent, role, _text(message) if role else "", message.created_at))
    return Tree(chat.uuid, chat.name, chat.created_at, chat.updated_at, nodes, chat.current_leaf_message_uuid)


def _by_time(messages: list[_Message]) -> list[_Message]:
    """A message with no time stays after the one listed before it."""
    timed, time = [], 0.0
    for message in messages:
        time = message.created_at.timestamp() if message.created_at else time
        timed.append((time, message))
    timed.sort(key=lambda pair: pair[0])
    # Putting every question first would part the pairs of a chat whose messages all have one time.
    for n in range(len(timed) - 1):
        (time, first), (next_time, second) = timed[n : n + 2]
        lacks_question = first.sender == "assistant" and (n == 0 or timed[n - 1][1].sender != "human")
        if lacks_question and second.sender == "human" and next_time - time < _SAME_TIME_SECONDS:
            timed[n], timed[n + 1] = timed[n + 1], timed[n]
    return [message for _, message in timed]


def _text(message: _Message) -> str:
    # `text` mixes in reasoning, injected prompts and placeholders for tools, so blocks come first.
    if message.content:
        blocks = [block.text for block in message.content if block.type == "text"]
        text = "\n\n".join(block for block in blocks if isinstance(block, str) and block.strip())
    else:
        text = message.text or ""
    return text if message.sender == "human" else _MARKUP.remove(text)
