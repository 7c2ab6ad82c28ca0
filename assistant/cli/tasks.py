from typing import Annotated, Any

import typer

from assistant.cli.help import App
from assistant.cli.shared import AsJson, result_of, show_result

app = App()
TaskName = Annotated[str, typer.Argument(metavar="TASK")]
Day = Annotated[str, typer.Option(metavar="DAY")]
Time = Annotated[str, typer.Option(metavar="TIME")]
Rule = Annotated[str, typer.Option(metavar="RULE")]
Parent = Annotated[str, typer.Option(metavar="TASK")]


def plan(
    again: Annotated[bool, typer.Option("--again")] = False,
    as_json: AsJson = False,
) -> None:
    from assistant.actions import plan

    show_result(result_of(plan.plan, again=again), as_json)


@app.callback(invoke_without_command=True)
def tasks(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all")] = False,
    as_json: AsJson = False,
) -> None:
    if not context.invoked_subcommand:
        from assistant.actions import task_lists

        show_result(result_of(task_lists.tasks, all=everything), as_json, "no_open_tasks")


def _change(name: str, as_json: bool, **arguments: Any) -> None:
    from assistant.actions import task_changes

    show_result(result_of(getattr(task_changes, name), **arguments), as_json)


@app.command()
def add(
    text: list[str],
    due: Day = "",
    planned: Day = "",
    at: Time = "",
    repeat: Rule = "",
    parent: Parent = "",
    goal: Annotated[bool, typer.Option("--goal")] = False,
    target: Annotated[int, typer.Option(metavar="N", min=0, show_default=False)] = 0,
    as_json: AsJson = False,
) -> None:
    fields = {"due": due, "planned": planned, "repeat": repeat, "parent": parent, "goal": goal, "target": target}
    _change("add_task", as_json, text=" ".join(text), at=at, **fields)


@app.command()
def edit(
    task: TaskName,
    text: Annotated[str, typer.Option("--text", metavar="TEXT")] = "",
    due: Day = "",
    planned: Day = "",
    at: Time = "",
    repeat: Rule = "",
    parent: Parent = "",
    goal: Annotated[bool | None, typer.Option("--goal/--no-goal", show_default=False)] = None,
    target: Annotated[str, typer.Option(metavar="N")] = "",
    as_json: AsJson = False,
) -> None:
    fields = {"due": due, "planned": planned, "at": at, "repeat": repeat, "parent": parent, "goal": goal}
    _change("change_task", as_json, task=task, text=text, target=0 if target.lower() == "none" else target, **fields)


@app.command()
def reopen(task: TaskName, as_json: AsJson = False) -> None:
    _change("reopen", as_json, task=task)


# "-2" is a number here, not an option.
@app.command(context_settings={"ignore_unknown_options": True})
def count(task: TaskName, number: Annotated[str, typer.Argument(metavar="N")], as_json: AsJson = False) -> None:
    _change("count", as_json, task=task, number=number)


@app.command()
def done(task: TaskName, as_json: AsJson = False) -> None:
    _change("done", as_json, task=task)


@app.command()
def drop(task: TaskName, as_json: AsJson = False) -> None:
    _change("drop", as_json, task=task)


@app.command()
def defer(
    task: TaskName,
    day: Annotated[str, typer.Argument()] = "tomorrow",
    as_json: AsJson = False,
) -> None:
    _change("defer", as_json, task=task, day=day)


@app.command()
def habit(
    task: TaskName,
    off: Annotated[bool, typer.Option("--off")] = False,
    as_json: AsJson = False,
) -> None:
    _change("habit", as_json, task=task, off=off)


@app.command()
def merge(task: TaskName, other: TaskName, as_json: AsJson = False) -> None:
    _change("merge", as_json, task=task, other=other)


@app.command()
def undo() -> None:
    from assistant.actions import undoing

    show_result(result_of(undoing.undo_task_change))
