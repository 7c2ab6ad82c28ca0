"""The commands about goals, proposals and rest."""

from typing import Annotated

import typer

from assistant.cli.help import App
from assistant.cli.shared import AsJson, result_of, show_result

proposals_app = App()
Which = Annotated[str, typer.Argument(metavar="ID")]


def goals(as_json: AsJson = False) -> None:
    from assistant.actions import goals

    show_result(result_of(goals.goals), as_json, "no_goals")


def rest(
    day: Annotated[list[str], typer.Argument(metavar="DAY")],
    first: Annotated[str, typer.Option("--from", metavar="DAY", show_default=False)] = "",
    as_json: AsJson = False,
) -> None:
    from assistant.actions import limits

    show_result(result_of(limits.rest, day=" ".join(day), first=first), as_json)


def draft(day: Annotated[str, typer.Argument()] = "today", as_json: AsJson = False) -> None:
    from assistant.actions import draft

    show_result(result_of(draft.draft, day=day), as_json, "nothing_to_draft")


@proposals_app.callback(invoke_without_command=True)
def proposals(context: typer.Context, as_json: AsJson = False) -> None:
    if not context.invoked_subcommand:
        from assistant.actions import proposals

        show_result(result_of(proposals.proposals), as_json, "no_proposals")


@proposals_app.command()
def accept(proposal: Which, as_json: AsJson = False) -> None:
    from assistant.actions import proposals

    show_result(result_of(proposals.accept, proposal=proposal), as_json)


@proposals_app.command()
def reject(proposal: Which, as_json: AsJson = False) -> None:
    from assistant.actions import proposals

    show_result(result_of(proposals.reject, proposal=proposal), as_json)
