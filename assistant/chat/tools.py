"""The model's tools: the table's, and the one that is about the conversation itself."""

from functools import cache

from assistant.actions.action import Action, Result, action
from assistant.actions.facts import remember
from assistant.actions.request import Request
from assistant.actions.table import ACTIONS
from assistant.errors import TryLater
from assistant.home import Home
from assistant.memory.topics import as_title
from assistant.model.client import Model
from assistant.model.failures import ModelFailure
from assistant.model.messages import ChatMessage, Tool, ToolCalls, tool_tokens
from assistant.store import chats, topics
from assistant.store.tables import Made
from assistant.text.language import say


@action(writes=True, tool=True, mcp=False, slash="")
def new_topic(request: Request, title: str) -> Result:
    """Only when the user moves on to a new subject to stay."""
    home, turn = request.home, chats.as_now(request.home.db, request.messages)
    if not turn:
        raise TryLater(say("forgotten_meanwhile"))
    old = turn[-1].conversation_id
    new = topics.change(home.db, old, home.now(), as_title(title), [m for m in turn if m.conversation_id == old]).id
    # A conversation that begins with this very turn has only got its title.
    if new == old:
        return Result("", dict, for_model="ok")
    return Result(say("new_topic"), dict, made=[Made(kind="topic", key=str(new), detail=str(old))])


_OF_TABLE = [tool for tool in ACTIONS if tool.tool]
_AT = _OF_TABLE.index(remember) + 1
TOOLS: dict[str, Action] = {tool.name: tool for tool in (*_OF_TABLE[:_AT], new_topic, *_OF_TABLE[_AT:])}


@cache
def described() -> list[Tool]:
    return [tool.as_tool for tool in TOOLS.values()]


def why_no_tools(home: Home) -> str:
    """The phrase that says why the model is asked for @steward lines instead, or nothing."""
    if not home.settings.chat.tools:
        return "tools_off"
    if (model := home.model("chat")) and model.refuses_tools:
        return "tools_refused"
    return "tools_too_long" if tool_tokens(described()) * 3 > home.settings.memory.context_tokens else ""


def offered(home: Home) -> list[Tool]:
    return [] if why_no_tools(home) else described()


def calls_tools(model: Model) -> bool:
    """Try a call, with the real list. Some servers refuse tools, and some drop them without a word. Nothing runs."""
    asking = ChatMessage(role="user", content='Call the search tool with the query "test". Write nothing else.')
    try:
        return isinstance([*model.stream([asking], "check", described())][-1], ToolCalls)
    except ModelFailure as failure:
        if failure.cause != "no_tools":
            raise
        return False
