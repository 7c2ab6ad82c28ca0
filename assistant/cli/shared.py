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

if TYPE_CHECKING:
    from assistant.home import Home
    from assistant.sync.scan import Progress

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
HOME_VARIABLE = "STEWARD_HOME"


def home_folder() -> Path:
    from platformdirs import user_data_path

    named = os.environ.get(HOME_VARIABLE)
    return Path(named).expanduser().absolute() if named else user_data_path("learning-steward", appauthor=False)


def open_home(*, fresh: bool = False) -> "Home":
    """With `fresh`, the vault's latest changes are taken in first, if it can be reached."""
    from assistant.home import Home

    home = Home(home_folder())
    if fresh:
        from assistant.sync.catch_up import catch_up_if_possible

        if problem := catch_up_if_possible(home):
            tell(f"steward: {problem}")
    return home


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
        task = bar.add_task("notes", total=None)
        yield lambda what, done, total: bar.update(task, description=what, completed=done, total=total)


def command_path() -> str:
    """How to start this very installation from a shell."""
    own = shutil.which("steward", path=sysconfig.get_path("scripts"))
    return own if own and own != shutil.which("steward") else "steward"
