"""The prompt that a message would be sent with."""

from typing import Annotated

from pydantic import Field

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.chat import tools
from assistant.home import Home
from assistant.memory.prompt import Prompt, Question, build_prompt
from assistant.store import chats
from assistant.text.language import say
from assistant.text.translation import translated


def preview_prompt(home: Home, question: Question) -> Prompt:
    """In the current conversation. Nothing is stored, not even the day's plan."""
    conversation = chats.current(home.db)
    return build_prompt(home, conversation.id if conversation else None, question)


def sizes(prompt: Prompt) -> str:
    lines = [f"{size:>7}  {name}" for name, size in prompt.sections.items()]
    lines.append(f"{sum(prompt.sections.values()):>7}  {say('tokens_in_all')}")
    return "\n".join(
        lines + [say("left_out", names=say("list").join(map(translated, prompt.left_out)))] * bool(prompt.left_out)
    )


@action(mcp=True, slash="")
def context(
    request: Request, text: Annotated[str, Field(description="The user's message, to recall what bears on it.")] = ""
) -> Result:
    """What the steward knows right now: goals, facts, recent summaries, today's tasks and the latest chat.

    It comes as the prompt of the steward's own model. The rules in it, such as @steward lines, are not for you.
    """
    prompt = preview_prompt(request.home, Question(text, tools=tools.offered(request.home)))
    shown = (f"===== {message['role']} =====\n{message['content']}\n" for message in prompt.messages)
    return Result("\n".join([*shown, sizes(prompt)]), prompt.as_json)
