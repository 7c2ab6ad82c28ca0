"""Picking the day's short list from the ledger. Code alone decides what is on it."""

import statistics
from collections import Counter
from datetime import date

from assistant.home import Home
from assistant.planning.brain import Brain, place_of
from assistant.store.tables import PlanItem
from assistant.tasks.ledger import Ledger
from assistant.tasks.review import STUCK_DEFERRALS, is_stuck
from assistant.tasks.task import Task

SHORTEST, USUAL, LONGEST = 2, 3, 6
SOON_DAYS = 2
MOST_CONSIDERED = 300


def length(book: Ledger, brain: Brain, today: date) -> int:
    """One more than the user really finished on a typical recent day."""
    finished = Counter(task.done_day for task in book.dated if not task.habit and task.status == "done")
    recent = [finished[day] for day in book.active_days if day < today][-7:]
    usual = round(statistics.fmean(recent)) + 1 if len(recent) >= 3 else USUAL
    return min(max(usual, SHORTEST), LONGEST, brain.most_tasks or LONGEST)


def _rank(home: Home, brain: Brain, task: Task, today: date) -> tuple[int, str]:
    step = task.now
    if step.due and (step.due - today).days <= SOON_DAYS and not (step.intention and step.due < today):
        when = "overdue" if step.due < today else "due" if step.due == today else "due_soon"
        return {"due": 0, "overdue": 1, "due_soon": 2}[when], home.say(f"reason_{when}", date=step.due)
    if task.in_brain or brain.goal_of(task.text):
        return 3, home.say("reason_brain")
    if step.planned:
        return 4, home.say("reason_intended" if step.planned == today else "reason_intended_before", date=step.planned)
    if task.priority:
        return 5, home.say("reason_priority")
    if step.status == "doing":
        return 6, home.say("reason_doing")
    return (8, home.say("reason_undated")) if step.undated else (7, home.say("reason_recent", date=task.first_day))


def _item(task: Task, reason: str, kind: str = "task") -> PlanItem:
    return PlanItem(task=task.id, text=task.text, title=task.text, reason=reason, kind=kind)


def choose(home: Home, book: Ledger, brain: Brain, asked: set[str]) -> list[PlanItem]:
    """`asked` holds the tasks whose one question has been put already."""
    today = home.today()
    most = length(book, brain, today)
    ready = [task for task in book.live if not (task.now.planned and task.now.planned > today)]
    work = sorted((task for task in ready if not task.habit), key=lambda task: task.first_day, reverse=True)
    stuck = [task for task in work if is_stuck(book, task, today)]
    # Long-carried work is almost never done for being listed again; it gets a question and the weekly review.
    work = [t for t in work if t not in stuck or t.now.planned == today or (t.now.due and t.now.due <= today)]
    work.sort(key=lambda task: not (task.now.due or task.now.planned or task.in_brain or task.priority))
    ranks = {task: _rank(home, brain, task, today) for task in work[:MOST_CONSIDERED]}
    ranked = sorted(ranks, key=lambda task: (ranks[task][0], task.now.planned != today))
    due_today = sum(rank == 0 for rank, _ in ranks.values())
    items = [_item(task, ranks[task][1]) for task in ranked[: max(most, min(due_today, 2 * LONGEST))]]

    habits = sorted((t for t in ready if t.habit), key=lambda t: -sum((today - day).days <= 14 for day in t.ticks))
    items += [_item(task, home.say("reason_habit")) for task in habits[: max(most - len(items), 0)]]
    served = [brain.goal_of(item.text) for item in items]
    goal = next((goal for goal in brain.goals if not goal.line.tasks and goal not in served), None)
    if goal and len(items) < most:
        reason, source = home.say("reason_suggested"), f"p{place_of(goal).path}"
        items.append(PlanItem(task="", text=goal.line.text, reason=reason, kind="suggestion", source=source))
    for task in [task for task in stuck if task.id not in asked][-1:]:
        moved = len(task.deferrals) >= STUCK_DEFERRALS
        count = len(task.deferrals) if moved else (today - task.first_day).days
        question = home.say("question_deferred" if moved else "question_carried", text=task.text, n=count)
        items.append(_item(task, question, "question"))
    return items
