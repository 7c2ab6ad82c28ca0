"""Today's tasks and notes, as the prompt gives them."""

from datetime import date

from assistant.digest import material
from assistant.digest.extractive import TASK_KINDS, weight
from assistant.home import Home
from assistant.planning.plan import DayPlan
from assistant.store import state
from assistant.tasks.ledger import Ledger, ledger
from assistant.tasks.task import CLOSED, LIVE, Task
from assistant.text.terms import content_terms
from assistant.text.tokens import clip, tokens, within

MOST_TASKS, LEAST_OTHERS, MOST_CLOSED = 12, 6, 4
MOST_NAMEABLE = 1000


def described(home: Home, task: Task, status: str = "") -> str:
    step, today = task.now, home.today()
    details = [home.say(f"status_{status or step.status}")] if status != "deferred" else []
    if task.habit:
        details.append(home.say("reason_habit"))
    elif task.done_day and task.done_day != today:
        details.append(home.long_day(task.done_day))
    elif step.status in LIVE:
        details += [home.say("due", date=step.due)] if step.due else []
        if step.planned and step.planned > today:
            details.append(home.say("deferred" if task.deferrals else "scheduled", date=step.planned))
        elif not (step.intention or step.undated or step.backlog) and today > task.first_day:
            details.append(home.say("age", n=(today - task.first_day).days))
    return f"- {task.id} {clip(task.text, 50)}" + home.say("aside", text=home.say("list").join(details))


def _nameable(book: Ledger, today: date) -> dict[Task, set[str]]:
    """Each task that a message may be about, with its terms: a few closed today, then the most recently seen."""
    closed = [task for task in book.dated if task.status in CLOSED and task.now.day == today]
    unfinished = [task for task in book.tasks if task.status not in CLOSED]
    unfinished.sort(
        key=lambda task: (task.status in LIVE, not (task.now.undated or task.now.backlog), task.last_seen), reverse=True
    )
    return {task: content_terms(task.text) for task in closed[-MOST_CLOSED:] + unfinished[:MOST_NAMEABLE]}


def task_lists(home: Home, plan: DayPlan | None, message: str, budget: int) -> tuple[str, str]:
    """The plan, and the other tasks that the user may speak of, with their ids."""
    book = ledger(home)
    entries = {entry.task: entry.status for entry in (plan.entries if plan else []) if entry.task}
    planned = within((described(home, task, status) for task, status in entries.items()), budget, tokens)

    terms = content_terms(message[:2000])
    nameable = home.derived("nameable tasks", book, lambda: _nameable(book, home.today()))
    shared = {task: len(own & terms) for task, own in nameable.items() if task not in entries}
    # Habits and dormant tasks are not brought up. But whatever the message names comes first, so it can be closed.
    others = [task for task in shared if shared[task] or not (task.habit or task.status == "dormant")]
    listed = sorted(others, key=lambda task: -shared[task])[: max(MOST_TASKS - len(planned), LEAST_OTHERS)]
    rest = within((described(home, task) for task in listed), budget - sum(map(tokens, planned)), tokens)
    return "\n".join(planned), "\n".join(rest)


def notes_today(home: Home, budget: int) -> str:
    today = home.today()

    def read() -> str:
        items = (item for item in material.from_notes(home.db, today) if item.kind not in TASK_KINDS)
        texts = [home.say("colon").join(filter(None, [item.note or item.under, item.text])) for item in items]
        best = set(within(sorted(texts, key=weight)[::-1], budget, lambda text: tokens(text) + 1))
        return "\n".join(f"- {text}" for text in texts if text in best)

    return home.derived("notes today", (today, state.get(home.db, "tasks"), budget), read)
