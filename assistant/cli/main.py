import io
import os
import sys

import typer

from assistant import __version__
from assistant.cli import data, doors, jobs, reading, setup, tasks
from assistant.cli.shared import HOME_VARIABLE, tell
from assistant.errors import StewardError, UsageError

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"steward {__version__}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def steward(
    home: str = typer.Option("", metavar="DIR", help=f"The folder for settings and data. Also {HOME_VARIABLE}."),
    version: bool = typer.Option(False, "--version", callback=_version, is_eager=True, help="Print the version."),
) -> None:
    """Summaries of your Obsidian notes and chats, a daily plan, and a steward that remembers."""


for command in (
    *(setup.demo, setup.init, jobs.run, jobs.daemon, doors.chat, doors.ask, tasks.plan),
    *(reading.show, reading.search, reading.facts, reading.context, reading.status, reading.usage),
    *(data.remember, data.undo, data.forget, data.import_, data.export, data.backup, doors.serve, doors.mcp),
):
    app.command(command.__name__.rstrip("_"))(command)
app.add_typer(tasks.app, name="tasks")


def _take_home(arguments: list[str]) -> list[str]:
    """`--home` may stand before or after the command."""
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        name, equals, value = word.partition("=")
        if word == "--":
            rest += [word, *words]
        elif name != "--home":
            rest.append(word)
        elif value := value if equals else next(words, ""):
            os.environ[HOME_VARIABLE] = value
        else:
            raise UsageError("--home needs a folder.")
    return rest


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace")
    try:
        app(_take_home(sys.argv[1:]), prog_name="steward")
    except StewardError as error:
        tell(f"steward: {error}")
        sys.exit(error.exit_code)
    except OSError as error:
        tell(f"steward: {error}. Check the path, its permissions and free space.")
        sys.exit(1)
