"""The user's decisions about tasks. Every door records them here, and none edits a note."""

from datetime import date
from typing import Any

from assistant.errors import StewardError, UsageError
from assistant.home import Home
from assistant.store import decisions as stored
from assistant.store.tables import Decision
from assistant.tasks.ledger import Ledger, ledger
from assistant.tasks.task import CLOSED, LIVE, Task
from assistant.text.language import say
from assistant.text.masking import mask
from assistant.vault.task_lines import TaskLine, read_task

LONGEST_TASK = 500


class NothingToChange(StewardError):
    def __init__(self, task: Task, already: str) -> None:
        super().__init__(say("already", text=task.text, state=already))


def read_title(text: str) -> TaskLine:
    line = read_task(" ".join(mask(text).split()), "open") if len(text) <= LONGEST_TASK else None
    if not line:
        raise UsageError(say("task_needs_words", n=LONGEST_TASK))
    return line


def add(
    home: Home,
    text: str,
    *,
    until: date | None = None,
    due: date | None = None,
    source: str = "",
    day: date | None = None,
    book: Ledger | None = None,
) -> Decision:
    line, day = read_title(text), day or home.today()
    known = (book or ledger(home)).with_text(line.text)
    until, due = until or line.dates.get("planned"), due or line.dates.get("due")
    if known and not known.habit and known.status in CLOSED and known.now.day >= day:
        return decide(home, "reopen", known, until=until, due=due, source=source)
    decision = Decision(day=day, action="add", task="", text=line.text, until=until, due=due, source=source)
    return stored.add(home.db, decision)


def _already(home: Home, task: Task, decision: Decision) -> str | None:
    """How the task stands, if that leaves the decision nothing to change."""
    action, day = decision.action, decision.day
    if task.habit and action == "done":
        return home.say("already_ticked", date=day) if day in task.ticks else None
    if action == "reopen":
        return say("already_open") if task.status in LIVE and day not in task.ticks else None
    is_closed = task.status in (("dropped",) if task.habit else CLOSED)
    if action in ("done", "drop", "defer", "start", "edit") and is_closed:
        return say(f"already_{task.status}")
    if action == "start" and task.status == "doing":
        return say("already_doing")
    if action == "defer" and task.deferrals and task.now.planned == decision.until:
        return home.say("already_moved", date=decision.until)
    return None


def decide(home: Home, action: str, task: Task, *, day: date | None = None, **fields: Any) -> Decision:
    """`action` is done, drop, defer, reopen, start, stop, edit, rename, merge, habit or task.

    `fields` are those of the decision. `day` is for a tick that came late.
    """
    # Replayed on an earlier day, it must still come after the task's own beginning.
    day = min(max(day or date.max, task.first_day), home.today())
    decision = Decision(day=day, action=action, task=task.id, text=task.text, **fields)
    if already := _already(home, task, decision):
        raise NothingToChange(task, already)
    if action in ("habit", "task"):
        decision.wordings = list(dict.fromkeys(step.text for step in task.steps))
    elif action == "reopen":
        decision.ticks_seen = task.ticks_in_notes
    return stored.add(home.db, decision)


def describe(home: Home, decision: Decision) -> str:
    """Days are spelled out, so that the user sees how "Friday" was understood."""
    until, due = (home.long_day(day) if day else "" for day in (decision.until, decision.due))
    details = [home.say("scheduled", date=until)] if until and decision.action != "defer" else []
    details += [home.say("due", date=due)] if due else []
    details += [home.say(f"cleared_{field}") for field in decision.cleared]
    text = home.say(f"changed_{decision.action}", text=decision.new_text or decision.text, date=until)
    return text + (home.say("aside", text=home.say("list").join(details)) if details else "")
