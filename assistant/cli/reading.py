"""The commands that show what the steward knows."""

from typing import Annotated

import typer

from assistant.cli.shared import AsJson, open_home, result_of, show_markdown, show_result

Words = Annotated[list[str] | None, typer.Argument(metavar="[TEXT]", show_default=False)]


def show(
    period: Annotated[
        str, typer.Argument(help="today, yesterday, week, month, 2026-03-31, 2026-W14 or 2026-03.")
    ] = "yesterday",
    as_json: AsJson = False,
) -> None:
    """Print a day's, a week's or a month's summary."""
    from assistant.actions import reading

    result = result_of(reading.summaries, period=period)
    return show_result(result, as_json) if as_json else show_markdown(result.text)


def search(
    query: Annotated[list[str], typer.Argument(help="Words or a question, in Chinese or English.")],
    budget: Annotated[int, typer.Option(metavar="TOKENS", min=1, help="How much text to return.")] = 500,
    as_json: AsJson = False,
) -> None:
    """Search all chats, notes and summaries."""
    from assistant.actions import reading

    show_result(result_of(reading.search, query=" ".join(query), budget=budget), as_json, "no_hits")


def facts(
    everything: Annotated[bool, typer.Option("--all", help="Also those that newer ones replaced.")] = False,
    as_json: AsJson = False,
) -> None:
    """List what the steward knows about you."""
    from assistant.actions import facts

    show_result(result_of(facts.facts, all=everything), as_json, "no_facts")


def context(text: Words = None, as_json: AsJson = False) -> None:
    """Show the prompt that a message would be sent with."""
    from assistant.chat.context import context

    show_result(result_of(context, write_pages=False, text=" ".join(text or [])), as_json)


def status(
    check: Annotated[bool, typer.Option("--check", help="Also try each endpoint and check the database.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show what was read, what is pending and what is wrong."""
    from assistant.cli.status import report_status

    if not report_status(open_home(), check=check, as_json=as_json):
        raise typer.Exit(1)


def usage(
    days: Annotated[int, typer.Option(min=1, max=36500, help="How many days to look back.")] = 30,
    as_json: AsJson = False,
) -> None:
    """Show tokens and cost by day and purpose."""
    from assistant.actions import usage
    from assistant.actions.request import Request

    # It has nothing to do with the vault, so there is no catching up to do.
    show_result(usage.usage(Request(open_home()), {"days": days}), as_json)
