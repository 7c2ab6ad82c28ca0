"""The terminal's line editor, and Markdown drawn as it streams."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from markdown_it import MarkdownIt
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from rich.console import Console, ConsoleOptions, RenderResult
from rich.live import Live
from rich.markdown import Markdown
from rich.segment import SegmentLines
from rich.spinner import Spinner

from assistant.chat.commands import COMMANDS
from assistant.chat.turn import Chat
from assistant.memory import topics
from assistant.store import chats
from assistant.tasks.ledger import ledger

HISTORY = 200
# Rich drops HTML, and with it the type in List<String>.
_PARSER = MarkdownIt(options_update={"html": False}).enable(["strikethrough", "table"])


class _Completions(Completer):
    def __init__(self, chat: Chat) -> None:
        self.home = chat.home

    def _choices(self, command: str) -> list[tuple[str, str]]:
        argument = COMMANDS[command].argument if command in COMMANDS else ""
        if argument.startswith("TASK"):
            return [(task.id, task.text) for task in ledger(self.home).listed()]
        return (
            [(c.name, topics.title(self.home.db, c)) for c, _ in chats.recent(self.home.db, 20)]
            if argument == "ID"
            else []
        )

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        command, space, typed = document.text_before_cursor.partition(" ")
        if command.startswith("/") and not space:
            for name in (name for name in COMMANDS if name.startswith(command[1:])):
                yield Completion(f"/{name}", -len(command), display_meta=self.home.say(f"help_{name}"))
        elif command.startswith("/"):
            for id, text in self._choices(command[1:]):
                if id.startswith(typed) or typed.lower() in text.lower():
                    yield Completion(id, -len(typed), display_meta=text)


def line_reader(chat: Chat) -> Callable[[], str]:
    keys = KeyBindings()

    @keys.add("escape", "enter")
    def new_line(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\n")

    # From the database, not a history file, so that `forget` reaches it.
    history = InMemoryHistory(chats.last_said(chat.home.db, HISTORY))
    prompt = PromptSession[str](history=history, completer=_Completions(chat), key_bindings=keys)
    return lambda: prompt.prompt([("bold ansicyan", "\n› ")])


def as_markdown(text: str) -> Markdown:
    """As chat apps show it: a line ends where the model ended it."""
    markdown = Markdown("", hyperlinks=False)
    markdown.parsed = _PARSER.parse(text)
    for token in (child for block in markdown.parsed for child in block.children or ()):
        if token.type == "softbreak":
            token.type = "hardbreak"
    return markdown


@contextmanager
def _keys_unseen() -> Iterator[None]:
    """Keys typed during a reply would tear it up. They show at the next prompt instead."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
        return
    import termios

    before = termios.tcgetattr(sys.stdin)
    termios.tcsetattr(sys.stdin, termios.TCSANOW, [*before[:3], before[3] & ~termios.ECHO, *before[4:]])
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


class _Tail:
    """The end of a growing reply: what has scrolled off the screen could not be redrawn."""

    text = ""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if not self.text:
            yield Spinner("dots")
        else:
            lines = console.render_lines(as_markdown(self.text), options, pad=False)
            yield SegmentLines(lines[-max(console.height - 2, 1) :], new_lines=True)


def stream_markdown(pieces: Iterable[str]) -> None:
    console, tail = Console(), _Tail()
    try:
        with _keys_unseen(), Live(tail, console=console, transient=True, refresh_per_second=10):
            for piece in pieces:
                tail.text += piece
    finally:
        if tail.text.strip():
            console.print(as_markdown(tail.text))
