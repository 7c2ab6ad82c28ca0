"""The day's plan: made once, then shown with what has happened to it since."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from assistant.home import Home
from assistant.model.client import Model
from assistant.model.failures import ModelFailure
from assistant.periods import DAY
from assistant.planning.brain import brain
from assistant.planning.choose import choose
from assistant.planning.phrase import phrase
from assistant.store import decisions, notes, plans
from assistant.store.sources import InNote, Place
from assistant.store.tables import Decision, Plan
from assistant.tasks.ledger import Ledger, ledger
from assistant.tasks.task import LIVE, Task


@dataclass(frozen=True)
class Entry:
    id: str
    text: str
    reason: str
    # open, done, dropped or deferred.
    status: str
    place: Place | None
    task: Task | None

    def as_json(self) -> dict[str, object]:
        sources = [self.place.as_json()] if self.place else []
        shown = {"id": self.id, "text": self.text, "reason": self.reason, "status": self.status}
        return shown | {"suggestion": self.task is None, "sources": sources}


@dataclass(frozen=True)
class DayPlan:
    day: date
    entries: list[Entry]
    suggestions: list[Entry]
    question: str

    @property
    def left(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.status == "open"]

    @property
    def finished(self) -> int:
        return sum(entry.status == "done" for entry in self.entries)

    def as_json(self) -> dict[str, object]:
        items = [entry.as_json() for entry in (*self.entries, *self.suggestions)]
        return {"day": self.day, "items": items, "question": self.question or None}


def is_suggestion_id(id: str) -> bool:
    return bool(re.fullmatch(r"s[0-9a-f]{6}", id))


def _chosen(home: Home, *, again: bool = False) -> Plan | None:
    """A new plan for today, unless there is one. A plan with no work in it does not stand in the way."""
    today = home.today()
    stored = None if again else home.db.get(Plan, today)
    if stored and any(item.kind in ("task", "removed") for item in stored.items):
        return None
    book, earlier = ledger(home), plans.between(home.db, date.min, today - DAY)
    questions = (item for plan in earlier for item in plan.items if item.kind == "question")
    asked = {task for item in questions if (task := book.with_id(item.task) or book.with_text(item.title))}
    items = choose(home, book, brain(home), asked)
    return None if stored and not any(item.kind == "task" for item in items) else Plan(day=today, items=items)


def make_plan(home: Home, model: Model | None, *, again: bool = False) -> bool:
    """Make today's plan, and say so, unless there is one."""
    with home.lock("plan"):
        if not (plan := _chosen(home, again=again)):
            return False
        if model:
            # The plan is good without it, and must not change later in the day.
            with suppress(ModelFailure):
                plan.items = phrase(home, model, plan.items, brain(home))
        plans.save(home.db, plan)
        return True


def _entry(task: Task, text: str, reason: str, day: date) -> Entry:
    step = task.now
    status = "open" if step.status in (*LIVE, "dormant") else step.status
    if task.habit and status != "dropped":
        status = "done" if day in task.ticks else "open"
    if status == "open" and step.planned and step.planned > day and any(moved >= day for moved in task.deferrals):
        status = "deferred"
    return Entry(task.id, text, reason, status, step.place, task)


def _wanted_on(plan: Plan, decided: Sequence[Decision], book: Ledger) -> list[Task]:
    """What the user added to a day, or moved to it, after its plan was made."""
    removed = {item.task: int(item.source) for item in plan.items if item.kind == "removed"}
    return [
        task
        for decision in decided
        if decision.action in ("add", "defer", "reopen")
        # A box typed into the page stays there, whatever its date.
        and ((decision.until or decision.due or plan.day) <= plan.day or decision.source.startswith("p"))
        and (task := book.find(decision.task, decision.text))
        and decision.id > removed.get(task.id, 0)
    ]


def plan_of(home: Home, day: date | None = None) -> DayPlan | None:
    """A day's plan, or the latest one."""
    plan = home.db.get(Plan, day) if day else plans.latest(home.db, home.today())
    return _as_it_stands(home, plan) if plan else None


def plan_for_today(home: Home) -> DayPlan:
    """If today has none yet, the one that it would get now. That is not stored, since looking changes nothing."""
    return _as_it_stands(home, home.db.get(Plan, home.today()) or _chosen(home) or Plan(day=home.today()))


def _as_it_stands(home: Home, plan: Plan) -> DayPlan:
    decided = decisions.on_day(home.db, plan.day)
    paths = (item.source[1:] for item in plan.items if item.kind == "suggestion")
    goal_notes = {path for path in paths if notes.is_read(home.db, path)}
    book = ledger(home)
    answered = {book.with_id(decision.task) for decision in decided}
    entries: dict[Task, Entry] = {}
    suggestions, question = [], ""
    for item in plan.standing:
        task = book.find(item.task, item.title) if item.title else None
        if item.kind == "suggestion" and item.source[1:] in goal_notes and not book.with_text(item.text):
            place = InNote(item.source[1:], None)
            suggestions.append(Entry(item.id, item.text, item.reason, "open", place, None))
        elif task and item.kind == "task":
            # The model's wording stands only as long as the user's own does.
            text = item.text if task.text == item.title else task.text
            entries.setdefault(task, _entry(task, text, item.reason, plan.day))
        elif task and item.kind == "question" and task.status in LIVE and task not in answered:
            question = item.reason
    for task in _wanted_on(plan, decided, book):
        entries.setdefault(task, _entry(task, task.text, home.say("reason_added"), plan.day))
    return DayPlan(plan.day, list(entries.values()), suggestions, question)
