from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.shared import AsJson, open_home, show, show_json, tell

if TYPE_CHECKING:
    from assistant.home import Home
    from assistant.store.tables import Decision

app = typer.Typer(rich_markup_mode=None)
TaskName = Annotated[str, typer.Argument(metavar="TASK", help="Its id, or words from its text.")]


def plan(
    again: Annotated[bool, typer.Option("--again", help="Choose anew, although today has its plan.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show today's plan, making it if need be."""
    from assistant.cli.report import plan_lines
    from assistant.pages.live import todays_plan

    home = open_home(fresh=True)
    found = todays_plan(home, home.model("summary"), again=again)
    return show_json(found.as_json()) if as_json else show("\n".join(plan_lines(home, found)))


@app.callback(invoke_without_command=True)
def tasks(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="Also done, dropped and dormant ones.")] = False,
    as_json: AsJson = False,
) -> None:
    """List your tasks, or change one."""
    if context.invoked_subcommand:
        return None
    from assistant.cli.report import task_lines
    from assistant.tasks.ledger import ledger

    home = open_home(fresh=True)
    found = ledger(home).listed(everything=everything)
    if as_json:
        return show_json([task.as_json() for task in found])
    return show("\n".join(task_lines(found, home.today()))) if found else tell("No open tasks.")


def _changed(home: "Home", decision: "Decision", as_json: bool) -> None:
    from assistant.pages import live
    from assistant.tasks.decisions import describe
    from assistant.tasks.ledger import ledger

    live.refresh_if_possible(home)
    task = ledger(home).find(decision.task, decision.text)
    assert task
    return show_json(task.as_json()) if as_json else show(f"{describe(home, decision)}  ({task.id})")


def _decide(action: str, name: str, as_json: bool, when: str = "") -> None:
    from assistant.tasks import decisions
    from assistant.tasks.ledger import ledger
    from assistant.text.dates import coming_day

    home = open_home(fresh=True)
    until = coming_day(when, home.today()) if action == "defer" else None
    _changed(home, decisions.decide(home, action, ledger(home).named(name), until=until), as_json)


@app.command()
def add(
    text: list[str],
    due: Annotated[str, typer.Option(metavar="DAY", help="When it is due.")] = "",
    as_json: AsJson = False,
) -> None:
    """Add a task."""
    from assistant.tasks import decisions
    from assistant.text.dates import coming_day

    home = open_home(fresh=True)
    _changed(home, decisions.add(home, " ".join(text), due=coming_day(due, home.today()) if due else None), as_json)


@app.command()
def done(task: TaskName, as_json: AsJson = False) -> None:
    """Mark a task as done."""
    _decide("done", task, as_json)


@app.command()
def drop(task: TaskName, as_json: AsJson = False) -> None:
    """Give a task up."""
    _decide("drop", task, as_json)


@app.command()
def defer(
    task: TaskName,
    day: Annotated[str, typer.Argument(help="2026-03-31, tomorrow, friday or 周五.")] = "tomorrow",
    as_json: AsJson = False,
) -> None:
    """Move a task to a later day."""
    _decide("defer", task, as_json, day)


@app.command()
def habit(
    task: TaskName,
    off: Annotated[bool, typer.Option("--off", help="Say that it is not one.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say that a task is a habit."""
    _decide("task" if off else "habit", task, as_json)


@app.command()
def merge(task: TaskName, other: TaskName, as_json: AsJson = False) -> None:
    """Say that two tasks are one. The first keeps its id."""
    from assistant.tasks import decisions
    from assistant.tasks.ledger import ledger

    home = open_home(fresh=True)
    _changed(home, decisions.merge(home, ledger(home).named(task), ledger(home).named(other)), as_json)


@app.command()
def undo() -> None:
    """Reverse the last change to a task."""
    from assistant.pages import live
    from assistant.tasks import decisions

    home = open_home(fresh=True)
    undone = decisions.undo(home)
    live.refresh_if_possible(home)
    show(home.say("undone", change=decisions.describe(home, undone)))
