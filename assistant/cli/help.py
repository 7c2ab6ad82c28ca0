"""Help and usage errors in the user's language. The texts are in each language's `on_demand/help.toml`."""

import io
from collections.abc import Callable
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

from assistant.text.language import chosen, on_demand
from assistant.text.translation import translated

Function = TypeVar("Function", bound=Callable[..., Any])


def _describe(command: Any, context: typer.Context) -> None:
    texts = on_demand("help", chosen())
    path = context.command_path.split()[1:]
    own = texts["shared"] | texts[" ".join(path) or "steward"]
    command.help = own["about"]
    for parameter in command.get_params(context):
        parameter.help = own[parameter.name]
    for name, below in getattr(command, "commands", {}).items():
        below.help = texts[" ".join([*path, name])]["about"]


def _translated_help(text: str) -> str:
    # These two stand inside a line, after a parameter's own text.
    for mark in ("[required]", "[default:"):
        text = text.replace(mark, translated(mark))
    return translated(text)


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        _describe(self, ctx)
        return _translated_help(super().get_help(ctx))


class _Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        _describe(self, ctx)
        return _translated_help(super().get_help(ctx))


class App(typer.Typer):
    """A group of commands that look their help up when it is shown."""

    def __init__(self, *, no_args_is_help: bool = False) -> None:
        super().__init__(
            cls=_Group, no_args_is_help=no_args_is_help, rich_markup_mode=None, pretty_exceptions_enable=False
        )

    def command(self, name: str | None = None, **options: Any) -> Callable[[Function], Function]:
        return super().command(name, cls=_Command, **options)


def explained(error: Any) -> str:
    """What Typer would print for one of its errors."""
    error.show(printed := io.StringIO())
    return translated(printed.getvalue().rstrip())
