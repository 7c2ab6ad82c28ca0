from typing import Annotated, Any

import typer

from assistant.cli.shared import AsJson, result_of, show_result

app = typer.Typer(rich_markup_mode=None)
TaskName = Annotated[str, typer.Argument(metavar="TASK", help="Its id, or words from its text.")]


def plan(
    again: Annotated[bool, typer.Option("--again", help="Choose anew, although today has its plan.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show today's plan, making it if need be."""
    from assistant.actions import plan

    show_result(result_of(plan.plan, again=again), as_json)


@app.callback(invoke_without_command=True)
def tasks(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="Also done, dropped and dormant ones.")] = False,
    as_json: AsJson = False,
) -> None:
    """List your tasks, or change one."""
    if not context.invoked_subcommand:
        from assistant.actions import task_lists

        show_result(result_of(task_lists.tasks, all=everything), as_json, "no_open_tasks")


def _change(name: str, as_json: bool, **arguments: Any) -> None:
    from assistant.actions import task_changes

    show_result(result_of(getattr(task_changes, name), **arguments), as_json)


@app.command()
def add(
    text: list[str],
    due: Annotated[str, typer.Option(metavar="DAY", help="When it is due.")] = "",
    as_json: AsJson = False,
) -> None:
    """Add a task."""
    _change("add_task", as_json, text=" ".join(text), due=due)


@app.command()
def done(task: TaskName, as_json: AsJson = False) -> None:
    """Mark a task as done."""
    _change("done", as_json, task=task)


@app.command()
def drop(task: TaskName, as_json: AsJson = False) -> None:
    """Give a task up."""
    _change("drop", as_json, task=task)


@app.command()
def defer(
    task: TaskName,
    day: Annotated[str, typer.Argument(help="2026-03-31, tomorrow, friday or 周五.")] = "tomorrow",
    as_json: AsJson = False,
) -> None:
    """Move a task to a later day."""
    _change("defer", as_json, task=task, day=day)


@app.command()
def habit(
    task: TaskName,
    off: Annotated[bool, typer.Option("--off", help="Say that it is not one.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say that a task is a habit."""
    _change("habit", as_json, task=task, off=off)


@app.command()
def merge(task: TaskName, other: TaskName, as_json: AsJson = False) -> None:
    """Say that two tasks are one. The first keeps its id."""
    _change("merge", as_json, task=task, other=other)


@app.command()
def undo() -> None:
    """Reverse the last change to a task."""
    from assistant.actions import undoing

    show_result(result_of(undoing.undo_task_change))
