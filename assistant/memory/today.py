"""Today's tasks and notes, as the prompt gives them."""

from assistant.digest import material
from assistant.digest.extractive import TASK_KINDS, weight
from assistant.home import Home
from assistant.planning.plan import DayPlan
from assistant.store import state
from assistant.tasks.ledger import ledger
from assistant.tasks.task import Task
from assistant.text.terms import content_terms
from assistant.text.tokens import clip, tokens, within

MOST_TASKS = 12


def _described(home: Home, task: Task, status: str = "") -> str:
    step, today = task.now, home.today()
    details = [home.say(f"status_{status or step.status}")] if status != "deferred" else []
    if task.habit:
        details.append(home.say("reason_habit"))
    elif step.status in ("open", "doing"):
        details += [home.say("due", date=step.due)] if step.due else []
        if step.planned and step.planned > today:
            details.append(home.say("deferred", date=step.planned))
        elif not step.intention and not step.undated and today > task.first_day:
            details.append(home.say("age", n=(today - task.first_day).days))
    return f"- {task.id} {clip(task.text, 50)}" + home.say("aside", text=home.say("list").join(details))


def task_lists(home: Home, plan: DayPlan | None, message: str, budget: int) -> tuple[str, str]:
    """The plan, and the other tasks that the user may speak of, with their ids."""
    book, today = ledger(home), home.today()
    entries = [(entry.task, entry.status) for entry in (plan.entries if plan else []) if entry.task]
    planned = within((_described(home, task, status) for task, status in entries), budget, tokens)

    def others() -> list[tuple[Task, set[str]]]:
        done = [task for task in book.dated if task.status == "done" and task.now.day == today]
        live = sorted(book.live, key=lambda t: (not t.habit, not t.now.undated, t.last_seen), reverse=True)
        return [(task, content_terms(task.text)) for task in live[:300] + done[:MOST_TASKS]]

    terms, in_plan = content_terms(message[:2000]), {task for task, _ in entries}
    known = [(task, own) for task, own in home.derived("other tasks", book, others) if task not in in_plan]
    # Whatever the message names comes first, or the model could not close it.
    known.sort(key=lambda pair: (-len(pair[1] & terms), pair[0].status != "done"))
    listed = [task for task, own in known if not task.habit or own & terms][: max(MOST_TASKS - len(planned), 4)]
    rest = within((_described(home, task) for task in listed), budget - sum(map(tokens, planned)), tokens)
    return "\n".join(planned), "\n".join(rest)


def notes_today(home: Home, budget: int) -> str:
    today = home.today()

    def read() -> str:
        texts = [item.text for item in material.from_notes(session, today) if item.kind not in TASK_KINDS]
        best = set(within(sorted(texts, key=weight)[::-1], budget, lambda text: tokens(text) + 1))
        return "\n".join(f"- {text}" for text in texts if text in best)

    with home.db.read() as session:
        return home.derived("notes today", (today, state.get(session, "tasks"), budget), read)
