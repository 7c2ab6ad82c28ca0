"""The chat in a terminal, or from a pipe."""

import sys
import threading
from collections.abc import Generator, Iterable
from contextlib import closing, suppress

import typer

from assistant.chat.turn import Chat
from assistant.cli import slash
from assistant.cli.shared import show, tell
from assistant.errors import StewardError
from assistant.model.client import Model
from assistant.planning.brain import brain
from assistant.planning.plan import plan_of
from assistant.planning.stage import opening


def show_reply(chat: Chat, pieces: Generator[str, None, None]) -> None:
    with closing(pieces):
        if sys.stdout.isatty():
            from assistant.cli.screen import stream_markdown

            stream_markdown(pieces)
        else:
            ended = True
            try:
                for piece in pieces:
                    print(piece, end="", flush=True)
                    ended = piece.endswith("\n")
            finally:
                print(end="" if ended else "\n", flush=True)
    for notice in chat.reply.notices:
        tell(f"· {notice}")


def _take(chat: Chat, line: str) -> None:
    if line.strip() and (pieces := slash.dispatch(chat, line)):
        show_reply(chat, pieces)


def read_piped(chat: Chat, lines: Iterable[str]) -> None:
    """A line that fails does not cost the lines after it; the exit code is that of the last failure."""
    if problem := chat.look():
        tell(f"steward: {problem}")
    failure: StewardError | None = None
    with suppress(EOFError):
        for line in lines:
            try:
                _take(chat, line)
            except StewardError as error:
                if not failure or str(error) != str(failure):
                    tell(f"steward: {error}")
                failure = error
    if failure:
        raise typer.Exit(failure.exit_code)


def converse(chat: Chat) -> None:
    from assistant.cli.screen import line_reader

    home = chat.home
    if problem := chat.look():
        tell(f"steward: {problem}")
    try:
        home.chat_model()
        threading.Thread(target=Model.load, daemon=True).start()
    except StewardError as error:
        tell(f"steward: {error} Until then, /plan, /tasks, /done and /search work.")
    show(opening(home, plan_of(home, home.today()), brain(home)))
    tell(home.say("chat_hint"))
    read_line = line_reader(chat)
    while True:
        try:
            _take(chat, line := read_line())
            if line.lstrip().startswith(("/f", "／f")):
                # What was forgotten must not come back with the Up key.
                read_line = line_reader(chat)
        except (KeyboardInterrupt, typer.Abort):
            continue
        except EOFError:
            break
        except StewardError as error:
            tell(f"steward: {error}")
    if not chat.upkeep.wait(0.3):
        tell("Finishing a summary. Ctrl-C leaves now and loses nothing.")
