"""The user's decisions about tasks. Every door records them here, and none edits a note."""

from datetime import date

from assistant.errors import StewardError, UsageError
from assistant.home import Home
from assistant.store import decisions as stored
from assistant.store.tables import Decision
from assistant.tasks.ledger import ledger
from assistant.tasks.task import CLOSED, LIVE, Task
from assistant.text.masking import mask
from assistant.vault.task_lines import read_task

LONGEST_TASK = 500


class NothingToChange(StewardError):
    def __init__(self, task: Task, already: str) -> None:
        super().__init__(f"{task.text!r} is already {already}. Nothing was changed.")


def add(
    home: Home,
    text: str,
    *,
    until: date | None = None,
    due: date | None = None,
    source: str = "",
    day: date | None = None,
) -> Decision:
    line = read_task(mask(text), "open") if len(text) <= LONGEST_TASK else None
    if not line:
        raise UsageError(f"A task needs a few words, {LONGEST_TASK} characters at most.")
    day = day or home.today()
    known = ledger(home).with_text(line.text)
    until, due = until or line.dates.get("planned"), due or line.dates.get("due")
    if known and not known.habit and known.status in CLOSED and known.now.day >= day:
        return decide(home, "reopen", known, until=until, due=due, source=source)
    return stored.add(
        home.db, Decision(day=day, action="add", task="", text=line.text, until=until, due=due, source=source)
    )


def _already(task: Task, action: str, day: date, until: date | None) -> str | None:
    """How the task stands, if that leaves the action nothing to change."""
    if task.habit and action == "done":
        return f"ticked for {day}" if day in task.ticks else None
    if action == "reopen":
        return "open" if task.status in LIVE and day not in task.ticks else None
    if action in ("done", "drop", "defer") and task.status in (("dropped",) if task.habit else CLOSED):
        return task.status
    if action == "defer" and task.deferrals and task.now.planned == until:
        return f"moved to {until}"
    return None


def decide(
    home: Home,
    action: str,
    task: Task,
    *,
    until: date | None = None,
    due: date | None = None,
    new_text: str = "",
    merged: Task | None = None,
    source: str = "",
    day: date | None = None,
) -> Decision:
    """`action` is done, drop, defer, reopen, rename, merge, habit or task. `day` is for a tick that came late."""
    # Replayed on an earlier day, it must still come after the task's own beginning.
    day = min(max(day or date.max, task.first_day), home.today())
    if already := _already(task, action, day, until):
        raise NothingToChange(task, already)
    decision = Decision(
        day=day, action=action, task=task.id, text=task.text, until=until, due=due, new_text=new_text, source=source
    )
    if merged:
        decision.merged_task, decision.merged_text = merged.id, merged.text
    elif action in ("habit", "task"):
        decision.wordings = list(dict.fromkeys(step.text for step in task.steps))
    elif action == "reopen":
        decision.ticks_seen = task.ticks_in_notes
    return stored.add(home.db, decision)


def merge(home: Home, kept: Task, other: Task) -> Decision:
    if kept is other:
        raise StewardError("Those are the same task already. Nothing was changed.")
    return decide(home, "merge", kept, merged=other)


def undo(home: Home) -> Decision:
    if not (last := stored.remove(home.db, stored.last_id(home.db))):
        raise StewardError("There is no change to undo.")
    return last


def describe(home: Home, decision: Decision) -> str:
    text = decision.new_text or decision.text
    return home.say(f"changed_{decision.action}", text=text, date=decision.until)
