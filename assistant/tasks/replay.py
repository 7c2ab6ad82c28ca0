"""Mentions and decisions, replayed day by day. Within a day, the user's decisions have the last word."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from assistant.store.sources import Place
from assistant.store.tables import Decision
from assistant.tasks.dormancy import begin_day
from assistant.tasks.mentions import Mentions, Sighted
from assistant.tasks.register import Register
from assistant.tasks.task import CLOSED, Step, Task
from assistant.text.terms import squeeze


class Decided(NamedTuple):
    """A decision, and the message that it came from, if any."""

    decision: Decision
    place: Place | None


class Replay:
    def __init__(self, register: Register, active_days: Sequence[date], today: date) -> None:
        self.register = register
        self._active_days = active_days
        self._mentions = Mentions(self.register, today)
        # Decisions about a line that has since been moved to a later note, by its key.
        self._waiting: dict[str, list[Decided]] = defaultdict(list)

    def play(self, day: date, sighted: Sequence[Sighted], decided: Sequence[Decided]) -> None:
        register = self.register
        begin_day(register, day, self._active_days)
        # Ahead of the notes, so that the same evening's note can close it in other words.
        for one in decided:
            self._add(day, one)
        self._mentions.play(day, sighted)
        for seen in sighted:
            for decision, place in self._waiting.pop(seen.mention.key, ()):
                if seen.mention.opened and seen.mention.opened <= decision.day.isoformat():
                    self._decide(decision.day, decision, place)
        for decision, place in decided:
            self._decide(day, decision, place)

    def play_one_more(self, day: date, decided: Decided) -> None:
        self._add(day, decided)
        self._decide(day, *decided)

    def _add(self, day: date, decided: Decided) -> None:
        decision, place = decided
        if decision.action == "add" and squeeze(decision.text) not in self.register.by_key:
            self.register.create(squeeze(decision.text), Step(day, "open", decision.text, place), day)

    def _task_of(self, day: date, decision: Decision, place: Place | None) -> Task | None:
        if decision.action != "add":
            return self.register.find(decision.task, decision.text)
        key = squeeze(decision.text)
        task = self.register.by_key[key]
        if task.status in CLOSED and task.now.day < day and not task.habit:
            return self.register.create(key, Step(day, "open", decision.text, place), day)
        return task

    def _decide(self, day: date, decision: Decision, place: Place | None) -> None:
        register, action = self.register, decision.action
        task = self._task_of(day, decision, place)
        if not task:
            self._waiting[squeeze(decision.text)].append(Decided(decision, place))
            return
        if _is_overtaken(task, decision):
            return
        task.places += [place] if place else []
        task.last_seen, task.in_prose = max(task.last_seen, day), False
        if action in ("done", "drop"):
            register.close(task, day, "done" if action == "done" else "dropped", place)
        elif action in ("add", "defer", "reopen"):
            self._schedule(task, day, decision)
        elif action in ("start", "stop"):
            status = "doing" if action == "start" else "open"
            register.step(task, day, status=status, intention=False, undated=False, backlog=False)
        elif action == "edit":
            self._edit(task, day, decision)
        elif action == "rename":
            register.by_key[squeeze(decision.new_text)] = task
            register.step(task, day, text=decision.new_text)
        elif action == "merge":
            other = register.find(decision.merged_task, decision.merged_text)
            if other and other is not task:
                register.merge(day, task, other)

    def _edit(self, task: Task, day: date, decision: Decision) -> None:
        now = task.now
        fields = {"due": decision.due or now.due, "planned": now.planned} | dict.fromkeys(decision.cleared)
        status = "open" if now.status == "dormant" else now.status
        self.register.step(task, day, status=status, intention=False, undated=False, backlog=False, **fields)

    def _schedule(self, task: Task, day: date, decision: Decision) -> None:
        action, until = decision.action, decision.until
        if action != "add" and until and until > day:
            task.deferrals.append(day)
        if action == "reopen":
            task.ticks.discard(day)
        self.register.step(
            task,
            day,
            status="done" if day in task.ticks else "open",
            planned=until or (day if action == "add" and not decision.due else task.now.planned),
            due=decision.due or task.now.due,
            intention=False,
            undated=False,
            backlog=False,
        )


def _is_overtaken(task: Task, decision: Decision) -> bool:
    """Whether the task was closed by something that the user had not yet done when they decided."""
    if task.habit or task.status not in CLOSED:
        return False
    if decision.action == "reopen":
        return decision.ticks_seen is not None and task.ticks_in_notes > decision.ticks_seen
    return decision.action in ("add", "done", "drop", "defer", "start", "stop", "edit")
