"""The commands that show what the steward knows."""

from typing import Annotated

import typer

from assistant.cli.shared import AsJson, open_home, result_of, show_markdown, show_result

Words = Annotated[list[str] | None, typer.Argument(metavar="[TEXT]", show_default=False)]


def show(
    period: Annotated[str, typer.Argument()] = "yesterday",
    as_json: AsJson = False,
) -> None:
    from assistant.actions import reading

    result = result_of(reading.summaries, period=period)
    return show_result(result, as_json) if as_json else show_markdown(result.text)


def search(
    query: list[str],
    budget: Annotated[int, typer.Option(metavar="TOKENS", min=1)] = 500,
    as_json: AsJson = False,
) -> None:
    from assistant.actions import reading

    show_result(result_of(reading.search, query=" ".join(query), budget=budget), as_json, "no_hits")


def facts(
    everything: Annotated[bool, typer.Option("--all")] = False,
    as_json: AsJson = False,
) -> None:
    from assistant.actions import facts

    show_result(result_of(facts.facts, all=everything), as_json, "no_facts")


def context(text: Words = None, as_json: AsJson = False) -> None:
    from assistant.chat.context import context

    show_result(result_of(context, write_pages=False, text=" ".join(text or [])), as_json)


def status(
    check: Annotated[bool, typer.Option("--check")] = False,
    as_json: AsJson = False,
) -> None:
    from assistant.cli.status import report_status

    if not report_status(open_home(), check=check, as_json=as_json):
        raise typer.Exit(1)


def usage(
    days: Annotated[int, typer.Option(min=1, max=36500)] = 30,
    as_json: AsJson = False,
) -> None:
    from assistant.actions import usage
    from assistant.actions.request import Request

    # It has nothing to do with the vault, so there is no catching up to do.
    show_result(usage.usage(Request(open_home()), {"days": days}), as_json)
