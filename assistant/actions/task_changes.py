"""Adding and changing tasks."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.errors import StewardError, UsageError
from assistant.store.tables import Decision, Made
from assistant.tasks import decisions
from assistant.tasks.ledger import ledger
from assistant.tasks.task import CLOSED, Task
from assistant.text.dates import coming_day, due_day, find_dates
from assistant.text.language import say

TaskName = Annotated[str, Field(description="Its id, or words from its text.")]
Day = Annotated[str, Field(description="2026-03-31, or the user's own words, such as next Wednesday or 下周三.")]
# In place of a day, it takes the day away.
NONE = "none"


class _Change:
    """The decisions that one action makes about one task, and their one receipt."""

    def __init__(self, request: Request, task: Task | None = None) -> None:
        self.request, self.id = request, task.id if task else ""
        self.decisions: list[Decision] = []

    @property
    def task(self) -> Task:
        task = self.request.book.with_id(self.id)
        assert task
        return task

    def note(self, decision: Decision) -> "_Change":
        self.decisions.append(decision)
        self.request.decided(decision)
        if not self.id and (task := self.request.book.find(decision.task, decision.text)):
            self.id = task.id
        return self

    def decide(self, what: str, **fields: Any) -> "_Change":
        request = self.request
        return self.note(
            decisions.decide(request.home, what, self.task, source=request.source, day=request.day, **fields)
        )

    def result(self, remarks: Sequence[str] = ()) -> Result:
        home, last = self.request.home, self.decisions[-1]

        def as_json() -> object:
            task = ledger(home).find(self.id, last.new_text or last.text)
            return task.as_json() if task else None

        text = say("semicolon").join([*(decisions.describe(home, made) for made in self.decisions), *remarks])
        made = [Made(kind="decision", key=str(decision.id)) for decision in self.decisions]
        return Result(text, as_json, task=self.id, made=made)


def _day(request: Request, text: str, read: Callable[[str, date], date] = coming_day) -> date | None:
    return read(text, request.home.today()) if text and text.lower() != NONE else None


@action(writes=True, tool=True, slash="add")
def add_task(request: Request, text: str, due: Day = "", planned: Day = "") -> Result:
    """Add a task. due: deadline. planned: day to do it; today if no day is given."""
    days: dict[str, Any] = {"due": _day(request, due, due_day), "until": _day(request, planned)}
    added = decisions.add(request.home, text, source=request.source, day=request.day, book=request.book, **days)
    return _Change(request).note(added).result()


@action(writes=True, tool=True, slash="")
def change_task(
    request: Request,
    task: TaskName,
    status: Literal["done", "dropped", "doing", "open"] | None = None,
    text: Annotated[str, Field(description="Its new wording.")] = "",
    due: Day = "",
    planned: Day = "",
) -> Result:
    """Change a task; give only what changes. To move it, set planned. "none" clears."""
    change = _Change(request, request.book.named(task))
    before, deadline, planned_day = change.task.now, _day(request, due, due_day), _day(request, planned)
    cleared = [
        name for name, day in (("due", due), ("planned", planned)) if day.lower() == NONE and getattr(before, name)
    ]
    if text and (title := decisions.read_title(text).text) != before.text:
        change.decide("rename", new_text=title)
    if status in ("open", "doing") and before.status in (*CLOSED, "dormant"):
        change.decide("reopen")
    if cleared or deadline not in (None, before.due):
        change.decide("edit", due=deadline, cleared=cleared)
    if planned_day not in (None, before.planned):
        change.decide("defer", until=planned_day)
    # Restating how it stands is no fault, as long as something else changes.
    if status and (status != change.task.status or not change.decisions):
        reopening = "stop" if change.task.status == "doing" else "reopen"
        change.decide({"done": "done", "dropped": "drop", "doing": "start", "open": reopening}[status])
    if not change.decisions:
        asked = text or due or planned
        raise StewardError(say("as_asked", text=before.text)) if asked else UsageError(say("nothing_asked"))
    return change.result(_overrun(change) if planned_day else ())


def _overrun(change: _Change) -> list[str]:
    """Moving a task does not move its deadline, which the user may not have in mind."""
    now, home = change.task.now, change.request.home
    return [say("still_due", date=home.long_day(now.due))] if now.due and now.planned and now.planned > now.due else []


def _decide(request: Request, name: str, what: str, **fields: Any) -> _Change:
    return _Change(request, request.book.named(name)).decide(what, **fields)


@action(writes=True)
def done(request: Request, task: TaskName) -> Result:
    """Mark a task as done."""
    return _decide(request, task, "done").result()


@action(writes=True)
def defer(request: Request, task: TaskName, day: Day = "") -> Result:
    """Move a task to a day, by default to tomorrow. The day may also follow the task's name."""
    task, day = (task, day) if day else _task_and_day(request, task.split())
    change = _decide(request, task, "defer", until=coming_day(day or "tomorrow", request.home.today()))
    return change.result(_overrun(change))


def _task_and_day(request: Request, words: list[str]) -> tuple[str, str]:
    """The day is whatever follows an id, or the longest run of last words that says nothing but a day."""
    for n in range(1, len(words)):
        task, day = " ".join(words[:n]), " ".join(words[n:])
        if request.book.with_id(task) or not find_dates(day, request.home.today())[1].strip():
            return task, day
    return " ".join(words), ""


@action(writes=True)
def drop(request: Request, task: TaskName) -> Result:
    """Give a task up."""
    return _decide(request, task, "drop").result()


@action(writes=True, slash="")
def habit(request: Request, task: TaskName, off: bool = False) -> Result:
    """Say that a task is a habit, or that it is not."""
    return _decide(request, task, "task" if off else "habit").result()


@action(writes=True, slash="")
def merge(request: Request, task: TaskName, other: TaskName) -> Result:
    """Say that two tasks are one. The first keeps its id."""
    merged = request.book.named(other)
    if merged is request.book.named(task):
        raise StewardError(say("same_task"))
    return _decide(request, task, "merge", merged_task=merged.id, merged_text=merged.text).result()
