"""Picking the day's short list from the ledger. Code alone decides what is on it."""

import statistics
from collections import Counter
from datetime import date

from assistant.home import Home
from assistant.planning.brain import Brain
from assistant.store import notes
from assistant.store.tables import PlanItem
from assistant.tasks.ledger import Ledger
from assistant.tasks.review import STUCK_DEFERRALS, is_stuck
from assistant.tasks.task import Task
from assistant.text.terms import squeeze
from assistant.vault.brain import BrainLine

SHORTEST, USUAL, LONGEST = 2, 3, 6
SOON_DAYS = 2
MENTIONED_WITHIN = 2
MOST_CONSIDERED = 300
# Why a task is on the plan, the most pressing first.
REASONS = [
    "due",
    "overdue",
    "due_soon",
    "brain",
    "intended",
    "intended_before",
    "priority",
    "doing",
    "mentioned",
    "recent",
    "goal",
    "undated",
]


def length(book: Ledger, brain: Brain, today: date) -> int:
    """One more than the user really finished on a typical recent day."""
    finished = Counter(t.done_day for t in book.dated if not t.habit and t.status == "done" and not t.now.backlog)
    recent = [finished[day] for day in book.active_days if day < today][-7:]
    usual = round(statistics.fmean(recent)) + 1 if len(recent) >= 3 else USUAL
    return min(max(usual, SHORTEST), LONGEST, brain.most_tasks or LONGEST)


def _reason(brain: Brain, task: Task, today: date) -> tuple[str, date | None]:
    """The first of REASONS that holds for a task, with its date."""
    step = task.now
    if step.due and (step.due - today).days <= SOON_DAYS and not (step.intention and step.due < today):
        return "overdue" if step.due < today else "due" if step.due == today else "due_soon", step.due
    if task.in_brain or brain.goal_of(task.text):
        return "brain", None
    if step.planned:
        return "intended" if step.planned == today else "intended_before", step.planned
    if task.priority:
        return "priority", None
    if step.status == "doing":
        return "doing", None
    if step.backlog or step.goal_for:
        return "mentioned" if step.backlog else "goal", None
    return "undated" if step.undated else "recent", task.first_day


def _item(task: Task, reason: str, kind: str = "task") -> PlanItem:
    return PlanItem(task=task.id, text=task.text, title=task.text, reason=reason, kind=kind)


def suggestion(home: Home, text: str, goal: BrainLine) -> PlanItem:
    return PlanItem(task="", text=text, reason=home.say("reason_suggested"), kind="suggestion", source=f"p{goal.path}")


def _work(home: Home, brain: Brain, tasks: list[Task], most: int) -> list[PlanItem]:
    """The most pressing of tasks that come newest first. What is due today may run over the length."""
    today = home.today()
    marked_first = sorted(tasks, key=lambda t: not (t.now.due or t.now.planned or t.in_brain or t.priority))
    reasons = {task: _reason(brain, task, today) for task in marked_first[:MOST_CONSIDERED]}
    ranked = sorted(reasons, key=lambda task: (REASONS.index(reasons[task][0]), task.now.planned != today))
    due_today = sum(name == "due" for name, _ in reasons.values())
    chosen = ranked[: max(most, min(due_today, 2 * LONGEST))]
    names = {task: reasons[task][0] + f"_{task.now.goal_for}" * (reasons[task][0] == "goal") for task in chosen}
    return [_item(task, home.say(f"reason_{names[task]}", date=reasons[task][1])) for task in chosen]


def _picked_up(home: Home, book: Ledger) -> list[Task]:
    """The open tasks, less the boxes in checklists and backlogs that the last days' diary does not mention."""
    lines = (line for day in book.active_days[-MENTIONED_WITHIN:] for line, _ in notes.written_on(home.db, day))
    diary = " ".join(squeeze(line.text) for line in lines if line.kind == "diary")

    def is_mentioned(task: Task) -> bool:
        words = squeeze(task.text)
        return len(words) >= (8 if words.isascii() else 3) and words in diary

    return [task for task in book.live if not task.now.backlog or is_mentioned(task)]


def _question(home: Home, stuck: list[Task]) -> list[PlanItem]:
    """One a day: about the task that was put off most, else the oldest."""
    if not stuck:
        return []
    task = min(stuck, key=lambda task: (-len(task.deferrals), task.first_day))
    if len(task.deferrals) >= STUCK_DEFERRALS:
        question = home.say("question_deferred", text=task.text, n=len(task.deferrals))
    else:
        question = home.say("question_carried", text=task.text, n=(home.today() - task.open_since(home.today())).days)
    return [_item(task, question, "question")]


def choose(home: Home, book: Ledger, brain: Brain, asked: set[Task]) -> list[PlanItem]:
    """`asked` holds the tasks whose one question has been put already."""
    today = home.today()
    most = length(book, brain, today)
    ready = [task for task in _picked_up(home, book) if (task.now.planned or today) <= today]
    work = sorted((t for t in ready if not t.habit), key=lambda t: (t.first_day, bool(t.in_note)), reverse=True)
    stuck = [task for task in work if is_stuck(book, task, today)]
    # Long-carried work is almost never done for being listed again; it gets a question and the weekly review.
    left_out = {task for task in stuck if task.now.planned != today and (task.now.due or date.max) > today}
    items = _work(home, brain, [task for task in work if task not in left_out], most)

    habits = sorted((t for t in ready if t.habit), key=lambda t: -sum((today - day).days <= 14 for day in t.ticks))
    items += [_item(task, home.say("reason_habit")) for task in habits[: max(most - len(items), 0)]]
    served = {brain.goal_of(item.text) for item in items}
    idle = (goal for goal in brain.goals if goal not in served and not goal.line.tasks)
    if len(items) < most and (goal := next((g for g in idle if not book.with_text(g.line.text)), None)):
        items.append(suggestion(home, goal.line.text, goal))
    return items + _question(home, [task for task in stuck if task not in asked])
