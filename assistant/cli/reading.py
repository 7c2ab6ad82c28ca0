"""The commands that show what the steward knows."""

from typing import Annotated

import typer

from assistant.cli import shared
from assistant.cli.shared import AsJson, open_home, show_json, tell

Words = Annotated[list[str] | None, typer.Argument(metavar="[TEXT]", show_default=False)]


def show(
    period: Annotated[
        str, typer.Argument(help="today, yesterday, week, month, 2026-03-31, 2026-W14 or 2026-03.")
    ] = "yesterday",
    as_json: AsJson = False,
) -> None:
    """Print a day's, a week's or a month's summary."""
    from assistant.cli.report import show_summary, summary_page
    from assistant.periods import Period

    home = open_home(fresh=True)
    wanted = Period.parse(period, home.today())
    return show_json(summary_page(home, wanted).as_json()) if as_json else show_summary(home, wanted)


def search(
    query: Annotated[list[str], typer.Argument(help="Words or a question, in Chinese or English.")],
    budget: Annotated[int, typer.Option(metavar="TOKENS", min=1, help="How much text to return.")] = 500,
    as_json: AsJson = False,
) -> None:
    """Search all chats, notes and summaries."""
    from assistant.cli.report import hit_lines
    from assistant.memory.recall import recall

    hits = recall(open_home(fresh=True), " ".join(query), budget)
    if as_json:
        return show_json([hit.as_json() for hit in hits])
    return shared.show("\n".join(hit_lines(hits))) if hits else tell("Nothing was found.")


def facts(
    everything: Annotated[bool, typer.Option("--all", help="Also those that newer ones replaced.")] = False,
    as_json: AsJson = False,
) -> None:
    """List what the steward knows about you."""
    from assistant.memory.facts import all_facts
    from assistant.memory.facts import as_json as fact_json

    home = open_home(fresh=True)
    known = [fact for fact in all_facts(home) if everything or not fact.until]
    if as_json:
        return show_json([fact_json(home, fact) for fact in known])
    lines = [f"{f.id:<6}{f.first.day}  {f.text(home)}" + f"  (until {f.until})" * bool(f.until) for f in known]
    return shared.show("\n".join(lines)) if lines else tell("No facts yet. `steward remember` adds one.")


def context(text: Words = None, as_json: AsJson = False) -> None:
    """Show the prompt that a message would be sent with."""
    from assistant.chat.turn import preview_prompt
    from assistant.cli.report import size_lines

    prompt = preview_prompt(open_home(fresh=True), " ".join(text or []))
    if as_json:
        return show_json(prompt.as_json())
    shared.show("\n".join(f"===== {message['role']} =====\n{message['content']}\n" for message in prompt.messages))
    return shared.show("\n".join(size_lines(prompt)))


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
    from assistant.cli.report import usage_lines, usage_rows
    from assistant.periods import DAY

    home = open_home()
    rows = usage_rows(home, home.today() - (days - 1) * DAY)
    return show_json(rows) if as_json else shared.show("\n".join(usage_lines(rows)))
