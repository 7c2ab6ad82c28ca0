"""What all commands share: finding the home, and printing."""

import json
import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.text.language import say

if TYPE_CHECKING:
    from assistant.actions.action import Action, Result
    from assistant.home import Home
    from assistant.sync.scan import Progress

AsJson = Annotated[bool, typer.Option("--json")]
HOME_VARIABLE = "STEWARD_HOME"


def home_folder() -> Path:
    from platformdirs import user_data_path

    named = os.environ.get(HOME_VARIABLE)
    return Path(named).expanduser().absolute() if named else user_data_path("learning-steward", appauthor=False)


def open_home() -> "Home":
    from assistant.home import Home

    return Home(home_folder())


def look(home: "Home", *, write: bool = True) -> None:
    """Take in the vault's latest changes, or say why that cannot be done."""
    from assistant.sync.catch_up import catch_up_if_possible

    if problem := catch_up_if_possible(home, write=write):
        tell(f"steward: {problem}")


def result_of(action: "Action", *, write_pages: bool = True, **arguments: object) -> "Result":
    from assistant.actions.request import Request
    from assistant.actions.runner import Call, run_one

    home = open_home()
    return run_one(Request(home), Call(action, arguments), lambda: look(home, write=write_pages))[0]


def show_result(result: "Result", as_json: bool = False, if_empty: str = "nothing_found") -> None:
    """`if_empty` is the phrase for a result with no text."""
    if as_json:
        show_json(result.as_json())
    elif result.text:
        show(result.receipt + f"  ({result.task})" * bool(result.task) + result.warning)
    else:
        tell(say(if_empty))


def show(text: str) -> None:
    from assistant.text.prose import printable

    print(printable(text), flush=True)


def tell(text: str) -> None:
    from assistant.text.prose import printable

    print(printable(text), file=sys.stderr, flush=True)


def show_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2, default=str))


def can_ask() -> bool:
    return sys.stdin.isatty()


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    if not sys.stderr.isatty():
        yield lambda what, done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns()[:2],
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task(say("progress_notes"), total=None)
        yield lambda what, done, total: bar.update(task, description=what, completed=done, total=total)


def command_path() -> str:
    """How to start this very installation from a shell."""
    own = shutil.which("steward", path=sysconfig.get_path("scripts"))
    return own if own and own != shutil.which("steward") else "steward"


def show_markdown(text: str) -> None:
    if not sys.stdout.isatty():
        return show(text)
    from rich.console import Console
    from rich.markdown import Markdown

    from assistant.text.prose import printable

    return Console(width=min(Console().width, 100)).print(Markdown(printable(text), hyperlinks=False))
