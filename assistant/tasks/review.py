"""A period's tasks as they stood at its end."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from sqlmodel import col, select

from assistant.home import Home
from assistant.periods import DAY, Period
from assistant.store.tables import Plan
from assistant.tasks.ledger import Ledger, ledger
from assistant.tasks.task import CLOSED, LIVE, Step, Task

STUCK_DEFERRALS, STUCK_DAYS, STUCK_ACTIVE_DAYS = 3, 7, 5


class Entry(NamedTuple):
    task: Task
    step: Step
    # Days since it was first written down.
    age: int
    closed: date | None = None

    def as_json(self) -> dict[str, object]:
        then = {"text": self.step.text, "status": self.step.status, "due": self.step.due, "age": self.age}
        return self.task.as_json() | then | {"done_day": self.closed if self.step.status == "done" else None}


class Streak(NamedTuple):
    task: Task
    step: Step
    ticks: int
    days: int
    ticked_last: bool


@dataclass
class Review:
    done: list[Entry] = field(default_factory=list)
    dropped: list[Entry] = field(default_factory=list)
    open: list[Entry] = field(default_factory=list)
    stuck: set[Task] = field(default_factory=set)
    next: list[Entry] = field(default_factory=list)
    habits: list[Streak] = field(default_factory=list)
    planned: int = 0
    planned_done: int = 0


def is_stuck(book: Ledger, task: Task, day: date) -> bool:
    """Put off again and again, or carried for over a week in which the user was really there."""
    step = task.on(day)
    if not step or step.status not in LIVE or task.habit or step.intention or step.undated:
        return False
    if sum(deferred <= day for deferred in task.deferrals) >= STUCK_DEFERRALS:
        return True
    awaited = max(step.due or date.min, step.planned or date.min) >= day
    active = bisect_right(book.active_days, day) - bisect_left(book.active_days, task.first_day)
    return not awaited and not task.in_brain and (day - task.first_day).days > STUCK_DAYS and active > STUCK_ACTIVE_DAYS


def review(home: Home, period: Period, until: date) -> Review:
    book, found = ledger(home), Review()
    start, end = period.start, min(period.end, until)
    with home.db.read() as session:
        plans = session.exec(select(Plan).where(col(Plan.day).between(start, end))).all()
    # A plan made for a day on which the user was away is nothing they failed at.
    present = set(book.active_days)
    planned = {item.task for plan in plans if plan.day in present for item in plan.items if item.kind == "task"}
    for task in book.dated:
        if task.steps[0].day > end or (task.now.day < start and task.status not in LIVE):
            continue
        step = task.on(end)
        assert step
        if task.habit:
            # One day is too short for a rate, so a day's page looks back over seven.
            since = end - 6 * DAY if period.kind == "day" else start
            ticks = sum(since <= tick <= end for tick in task.ticks)
            # A day of the open week that has no note yet is not a day missed.
            last = end - DAY if end == until < period.end and end not in present else end
            if ticks and (step.status != "dormant" or period.kind != "day"):
                found.habits.append(Streak(task, step, ticks, max((last - since).days + 1, ticks), end in task.ticks))
            continue
        closed = task.closed_on(end)
        if step.undated or (step.status in CLOSED and closed not in period):
            continue
        entry = Entry(task, step, ((closed or end) - task.first_day).days, closed)
        meant = (day for s in task.steps if s.day <= end for day in (s.planned, s.due) if day and start <= day <= end)
        if task.id in planned or ((step.day >= start or step.status in LIVE) and any(day in present for day in meant)):
            found.planned += 1
            found.planned_done += step.status == "done"
        if step.status in CLOSED:
            (found.done if step.status == "done" else found.dropped).append(entry)
        elif step.status in LIVE:
            coming = step.planned is not None and step.planned > end
            if not step.intention:
                found.open.append(entry)
                found.stuck |= {task} if is_stuck(book, task, end) else set()
            if coming and step.day >= start:
                found.next.append(entry)
    found.open.sort(key=lambda entry: (entry.task not in found.stuck, entry.step.day < start, -entry.age))
    found.done.sort(key=lambda entry: entry.closed or end)
    return found
