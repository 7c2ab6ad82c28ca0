"""Listing tasks."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.home import Home
from assistant.memory.today import described
from assistant.tasks.task import LIVE, Task
from assistant.text.columns import pad
from assistant.text.language import say
from assistant.text.tokens import tokens, within

DONE_WITHIN_DAYS = 30
MOST_TOKENS = 1500


def _line(task: Task, today: date) -> str:
    step = task.now
    if task.habit:
        age = f"{sum(0 <= (today - day).days < 7 for day in task.ticks)}/7"
    else:
        age = say("listed_age", n=(today - task.first_day).days) if step.status in (*LIVE, "dormant") else ""
    details = [say("listed_due", day=step.due)] if step.due else []
    details += [say("listed_planned", day=step.planned)] if step.planned and step.planned >= today else []
    details += [str(step.place)] if step.place else []
    status = say("listed_habit" if task.habit and step.status == "open" else f"listed_{step.status}")
    return f"{task.id:<5} {pad(status, 7)} {pad(age, -5)}  {step.text}" + f"  ({', '.join(details)})" * bool(details)


def _listing(home: Home, found: Sequence[Task], for_model: str = "") -> Result:
    today = home.today()
    return Result("\n".join(_line(task, today) for task in found), lambda: [t.as_json() for t in found], for_model)


@action(mcp=True, slash="")
def tasks(
    request: Request, all: Annotated[bool, Field(description="Also done, dropped and dormant ones.")] = False
) -> Result:
    """The user's open tasks, with their status, dates and sources."""
    return _listing(request.home, request.book.listed(everything=all))


@action(tool=True, slash="tasks")
def list_tasks(request: Request, which: Literal["open", "done", "upcoming"] = "open") -> Result:
    """List tasks with their ids.

    `done` are those of the last 30 days, and `upcoming` those that have a day after today.
    """
    home, book, today = request.home, request.book, request.home.today()
    if which == "done":
        days = {t: day for t in book.dated if (day := t.done_day) and (today - day).days <= DONE_WITHIN_DAYS}
    elif which == "upcoming":
        ahead = {t: [day for day in (t.now.planned, t.now.due) if day and day > today] for t in book.live}
        days = {task: min(coming) for task, coming in ahead.items() if coming}
    else:
        # A long list is cut for the model, so what the user has lately touched comes first.
        days = {task: date.min if task.now.undated else task.last_seen for task in book.live}
    found = sorted(days, key=days.__getitem__, reverse=which != "upcoming")
    lines = within((described(home, task) for task in found[:200]), MOST_TOKENS, tokens)
    more = [say("more", n=len(found) - len(lines))] if len(lines) < len(found) else []
    return _listing(home, book.listed() if which == "open" else found, "\n".join(lines + more))
