"""Slash commands. Dispatch, completion, /help and the docs' check all read the one table."""

import re
from collections.abc import Callable, Generator
from typing import NamedTuple

from assistant.chat.check import contradictions
from assistant.chat.turn import Chat
from assistant.cli import report
from assistant.cli.data import forget_after_preview
from assistant.cli.shared import show
from assistant.errors import StewardError, UsageError
from assistant.home import Home
from assistant.memory import facts, topics
from assistant.memory.recall import recall
from assistant.pages import live
from assistant.store import chats
from assistant.tasks import decisions
from assistant.tasks.ledger import ledger
from assistant.text.dates import coming_day, find_dates

# Lines to print, or a reply to stream.
Result = list[str] | Generator[str, None, None]
# "/usr/bin is missing" is a message, not a command.
_COMMAND = re.compile(r"[/／](\w*|\?)(?:\s+(.*))?", re.S)


class Command(NamedTuple):
    argument: str
    run: Callable[[Chat, str], Result]


def _help(chat: Chat, _: str) -> Result:
    return [f"{f'/{name} {c.argument}':<20}{chat.home.say(f'help_{name}')}" for name, c in COMMANDS.items()]


def _new(chat: Chat, title: str) -> Result:
    chat.new_topic(title)
    return [chat.home.say("new_topic")]


def _topics(chat: Chat, _: str) -> Result:
    found = [(c, day, topics.title(chat.home.db, c)) for c, day in chats.recent(chat.home.db, 20)]
    return [f"{'*' if c.id == chat.conversation.id else ' '} {c.name}  {day}  {title}" for c, day, title in found]


def _resume(chat: Chat, name: str) -> Result:
    chat.resume(name)
    title = topics.title(chat.home.db, chat.conversation)
    points = (topics.labelled(chat.home, point) for point in chat.conversation.points)
    return [chat.home.say("resumed", title=title), *(f"- {point.text}" for point in points)]


def _remember(chat: Chat, text: str) -> Result:
    return [chat.home.say("remembered", text=facts.remember(chat.home, text).text(chat.home))]


def _forget(chat: Chat, what: str) -> Result:
    target = what.removesuffix("--yes").strip()
    forget_after_preview(chat.home, target, yes=target != what, hint="End the line with --yes to erase it.")
    return []


def _check(chat: Chat, _: str) -> Result:
    turn = chat.last_turn()
    if len(turn) < 2:
        raise StewardError("There is no reply to check yet.")
    return contradictions(chat.home, turn[0].content, turn[-1].content) or [chat.home.say("no_contradiction")]


def _task_and_day(home: Home, words: list[str]) -> tuple[str, str]:
    """The day is whatever follows an id, or the longest run of last words that says nothing but a day."""
    for n in range(1, len(words)):
        task, day = " ".join(words[:n]), " ".join(words[n:])
        if ledger(home).with_id(task) or not find_dates(day, home.today())[1].strip():
            return task, day
    return " ".join(words), ""


def _deciding(action: str) -> Callable[[Chat, str], Result]:
    def decide(chat: Chat, argument: str) -> Result:
        home, until = chat.home, None
        if action == "defer":
            argument, day = _task_and_day(home, argument.split())
            until = coming_day(day or "tomorrow", home.today())
        return [decisions.describe(home, decisions.decide(home, action, ledger(home).named(argument), until=until))]

    return decide


def _undo(chat: Chat, _: str) -> Result:
    return [chat.home.say("undone", change=decisions.describe(chat.home, decisions.undo(chat.home)))]


def _quit(chat: Chat, _: str) -> Result:
    raise EOFError


COMMANDS = {
    "help": Command("", _help),
    "plan": Command("", lambda chat, _: report.plan_lines(chat.home, live.todays_plan(chat.home, None))),
    "tasks": Command("", lambda chat, _: report.task_lines(ledger(chat.home).listed(), chat.home.today())),
    "add": Command("TEXT", lambda chat, text: [decisions.describe(chat.home, decisions.add(chat.home, text))]),
    "done": Command("TASK", _deciding("done")),
    "defer": Command("TASK [DAY]", _deciding("defer")),
    "drop": Command("TASK", _deciding("drop")),
    "undo": Command("", _undo),
    "new": Command("[TITLE]", _new),
    "topics": Command("", _topics),
    "resume": Command("ID", _resume),
    "remember": Command("TEXT", _remember),
    "forget": Command("WHAT", _forget),
    "search": Command("QUERY", lambda chat, query: report.hit_lines(recall(chat.home, query, 500))),
    "context": Command("", lambda chat, text: report.size_lines(chat.prompt(text))),
    "check": Command("", _check),
    "retry": Command("", lambda chat, _: chat.retry()),
    "usage": Command("", lambda chat, _: report.usage_lines(report.usage_rows(chat.home, chat.home.today()))),
    "quit": Command("", _quit),
}


def dispatch(chat: Chat, line: str) -> Generator[str, None, None] | None:
    """Carry out a command, or return the reply to stream. A mistyped command never goes to the model."""
    match = _COMMAND.fullmatch(line.strip())
    if not match:
        return chat.send(line)
    typed, argument = {"?": "help", "exit": "quit"}.get(match[1], match[1].lower()), (match[2] or "").strip()
    names = [typed] if typed in COMMANDS else [name for name in COMMANDS if name.startswith(typed)]
    if len(names) != 1:
        raise UsageError(f"/{typed} is not a command. Try {', '.join(f'/{name}' for name in names or ['help'])}.")
    command = COMMANDS[names[0]]
    if not argument and command.argument[:1].isalpha():
        raise UsageError(f"Write it as: /{names[0]} {command.argument}")
    chat.look()
    result = command.run(chat, argument)
    if not isinstance(result, list):
        return result
    live.refresh_if_possible(chat.home)
    if result or names[0] != "forget":
        show("\n".join(result) or chat.home.say("nothing_found"))
    return None
