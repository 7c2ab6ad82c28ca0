"""The ledger's rules: mentions and decisions, replayed day by day."""

from bisect import bisect_left, bisect_right
from collections import Counter, deque
from collections.abc import Sequence
from datetime import date
from hashlib import blake2b
from typing import Any, NamedTuple

from assistant.periods import DAY
from assistant.store.notes import Mention
from assistant.store.sources import InNote, Place
from assistant.store.tables import Decision
from assistant.tasks.task import CLOSED, LIVE, Step, Task
from assistant.tasks.wording import one_clear_match
from assistant.text.terms import squeeze

FOLLOWED_ACTIVE_DAYS = 7
MOST_CANDIDATES = 60
_LETTERS, _SIGNS = "abcdefghjkmnpqrstuvwxyz", "23456789abcdefghjkmnpqrstuvwxyz"


class Sighted(NamedTuple):
    mention: Mention
    place: InNote
    daily: bool
    in_brain: bool


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _identity(mention: Mention) -> str:
    short = len(mention.key) <= (7 if mention.key.isascii() else 3)
    key = f"{squeeze(mention.parent)}/{mention.key}" if short and mention.parent else mention.key
    return f"{key}@{mention.due or mention.planned}" if "recurring" in mention.marks else key


class Replay:
    def __init__(self, habits: set[str], active_days: Sequence[date], today: date) -> None:
        self.habits, self.active_days, self.today = habits, active_days, today
        self.tasks: dict[str, Task] = {}
        self.merged: dict[str, Task] = {}
        self.by_key: dict[str, Task] = {}
        self.occurrences: Counter[str] = Counter()
        self.live: dict[Task, None] = {}
        # Unfinished tasks that a new wording may continue, the most recently seen last.
        self.recent: dict[Task, None] = {}
        self.last_note: date | None = None
        self.left_open: list[Task] = []
        self.carried: deque[bool] = deque(maxlen=20)
        self.late: list[tuple[date, Task, Sighted]] = []

    def play(self, day: date, sighted: Sequence[Sighted], decisions: Sequence[tuple[Decision, Place | None]]) -> None:
        self.let_rest(day)
        present = {_identity(seen.mention) for seen in sighted}
        named = {self.by_key[key] for key in present if key in self.by_key}
        # Open before closed, so that a tick has the last word; plans last, as they speak of tomorrow.
        order = sorted(sighted, key=lambda s: ("intention" in s.mention.marks, s.mention.status in CLOSED))
        in_note = [task for seen in order if (task := self.mention(day, seen, named)) and seen.daily]
        if work := [task for task in in_note if not task.habit]:
            self.turn_page(day, work)
        for when, task, seen in self.late:
            if when == day and task.status not in CLOSED:
                # With no date of its own, the tick counts for the last day that the task was written down.
                closed = _day(seen.mention.closed) or task.last_seen
                self.close(task, min(closed, day), seen.mention.status, seen.place)
        self.late = [entry for entry in self.late if entry[0] > day]
        for decision, place in decisions:
            self.decide(day, decision, place)

    def create(self, key: str, step: Step, first_day: date) -> Task:
        self.occurrences[key] += 1
        seed = blake2b(f"{key}#{self.occurrences[key]}".encode(), digest_size=16).digest()
        name = (
            _LETTERS[seed[0] % len(_LETTERS)]
            + str(2 + seed[1] % 8)
            + "".join(_SIGNS[b % len(_SIGNS)] for b in seed[2:])
        )
        id = next(name[:n] for n in range(4, len(name)) if name[:n] not in self.tasks and name[:n] not in self.merged)
        task = self.tasks[id] = self.by_key[key] = Task(id, first_day, [step], step.day, habit=key in self.habits)
        return task

    def step(self, task: Task, day: date, **changes: Any) -> None:
        step = task.now._replace(day=max(day, task.now.day), **changes)
        if step.day == task.now.day:
            task.steps.pop()
        task.steps.append(step)
        self.live.pop(task, None)
        self.recent.pop(task, None)
        if step.status in LIVE or (task.habit and step.status == "done"):
            self.live[task] = None
        if step.status not in CLOSED and not task.habit and not step.undated:
            self.recent[task] = None
            if len(self.recent) > MOST_CANDIDATES:
                del self.recent[next(iter(self.recent))]

    def close(self, task: Task, day: date, status: str, place: Place | None) -> None:
        """Close a task as of a day that may be past."""
        last = task.now
        task.steps = [step for step in task.steps if step.day < day] + [last._replace(day=day)]
        task.first_day = min(task.first_day, day)
        if task.habit and status == "done":
            task.ticks.add(day)
        self.step(task, day, status=status, place=place or last.place, undated=False)

    def is_new_work(self, task: Task, day: date, seen: Sighted, status: str) -> bool:
        """Whether the text of a closed task, met again, is a second piece of work."""
        marks = seen.mention.marks
        if task.habit or task.status not in CLOSED or "undated" in marks or "ahead" in marks:
            return False
        if "intention" in marks:
            return True
        copied = seen.daily and task.in_note is not None and task.in_note in (self.last_note, day)
        if status in CLOSED:
            return seen.daily and task.closed_in_note and not copied and not seen.mention.closed
        return not copied and task.now.day < day

    def mention(self, day: date, seen: Sighted, named: set[Task]) -> Task:
        mention, key = seen.mention, _identity(seen.mention)
        marks, closed = mention.marks, _day(mention.closed)
        is_habit = mention.key in self.habits
        key = mention.key if is_habit else key
        intention, status = "intention" in marks, mention.status
        later = min(max(_day(mention.ticked) or day, closed or day), self.today) if status in CLOSED else day
        if later > day and not is_habit:
            status = "open"

        task = self.by_key.get(key)
        if task and self.is_new_work(task, day, seen, status):
            task = None
        elif not task and seen.daily and not is_habit and "recurring" not in marks:
            missing = (t for t in self.recent if (intention or t not in named) and (day - t.last_seen).days <= 30)
            # A copy of a task that was closed elsewhere may be reworded too.
            stale = (t for t in self.left_open if t.status in CLOSED and t not in named and not intention)
            task = one_clear_match(mention.text, [*missing, *stale], worded="worded" in marks)
        if not task:
            # An earlier sighting that left no mention behind was moved here, as Rollover does.
            opened = _day(mention.opened) if key not in self.by_key else None
            first = Step(day, "open", mention.text, intention=intention, undated="undated" in marks)
            task = self.create(key, first, opened or day)
            if opened and not seen.daily:
                task.steps.insert(0, first._replace(day=opened, place=seen.place, undated=True))
        self.by_key[key] = task
        named.add(task)
        task.places.append(seen.place)
        task.priority |= "priority" in marks
        task.in_brain |= seen.in_brain
        task.worded |= "worded" in marks
        self.apply(task, day, seen, status)
        if later > day and not is_habit:
            self.late.append((later, task, seen))
        if seen.daily and not intention:
            task.in_note, task.closed_in_note = day, status in CLOSED
        return task

    def apply(self, task: Task, day: date, seen: Sighted, status: str) -> None:
        mention, now = seen.mention, task.now
        intention, undated = "intention" in mention.marks, "undated" in mention.marks
        if task.habit:
            if status == "done" and not undated:
                task.ticks.add(_day(mention.closed) or day)
            if now.status != "dropped" or status == "done":
                task.last_seen = day
                self.step(
                    task,
                    day,
                    status="done" if day in task.ticks else "open",
                    text=mention.text,
                    place=seen.place,
                )
            return
        if now.status in CLOSED and not (seen.daily and status in LIVE and task.closed_in_note and task.in_note != day):
            return
        due, planned = _day(mention.due), _day(mention.planned)
        if due and now.due and due > now.due and status in LIVE:
            task.deferrals.append(day)
        task.last_seen = day
        self.step(
            task,
            day,
            status=now.status if (intention and now.status in LIVE) or status in CLOSED else status,
            text=now.text if intention and not now.intention else mention.text,
            place=now.place if intention and not now.intention else seen.place,
            due=due or now.due,
            planned=max(filter(None, (planned, now.planned)), default=None),
            intention=intention and now.intention,
            undated=undated and now.undated,
        )
        if status in CLOSED and undated and not mention.closed:
            self.step(task, day, status=status, undated=True)
        elif status in CLOSED:
            self.close(task, min(_day(mention.closed) or day, day), status, seen.place)

    def turn_page(self, day: date, in_note: list[Task]) -> None:
        """For someone who copies open tasks forward, one that is left out has been let go."""
        expected = [task for task in self.left_open if task.in_note == day or task.status in LIVE]
        if any(task.in_note == day for task in in_note):
            # Only open copies show the custom: everyone writes a task again to say that it is done.
            self.carried += (task.in_note == day for task in expected if task.in_note != day or not task.closed_in_note)
            copies_forward = sum(self.carried) >= 3 and sum(self.carried) >= 0.7 * len(self.carried)
            for task in expected:
                awaited = max(filter(None, (task.now.due, task.now.planned)), default=date.min) >= day
                if copies_forward and task.last_seen < day and task.status in LIVE and not (awaited or task.in_brain):
                    self.step(task, day, status="dormant")
            self.left_open = list(dict.fromkeys(t for t in in_note if t.in_note == day and not t.closed_in_note))
            self.last_note = day

    def let_rest(self, day: date) -> None:
        """Days count only when the user was there, so a holiday ages nothing."""
        for task in list(self.live):
            now = task.now
            if now.intention and now.planned:
                days = 1 if now.planned - task.last_seen <= DAY else FOLLOWED_ACTIVE_DAYS
                last = bisect_left(self.active_days, max(now.planned, now.due or now.planned)) + days - 1
            else:
                since = max(task.last_seen, now.due or date.min, now.planned or date.min)
                last = bisect_right(self.active_days, since) + FOLLOWED_ACTIVE_DAYS - 1
            if last < len(self.active_days) and self.active_days[last] < day and not task.in_brain:
                self.step(task, self.active_days[last] + DAY, status="dormant")
            elif task.habit and now.status == "done" and now.day < day:
                self.step(task, now.day + DAY, status="open")

    def find(self, id: str, text: str) -> Task | None:
        """A decision names its task twice, since editing the first mention changes the id."""
        known = self.tasks.get(id) or self.merged.get(id) or self.by_key.get(squeeze(text))
        return known or one_clear_match(text, self.recent, worded=False)

    def decide(self, day: date, decision: Decision, place: Place | None) -> None:
        action, key = decision.action, squeeze(decision.text)
        task = self.by_key.get(key) if action == "add" else self.find(decision.task, decision.text)
        if action == "add" and (not task or (task.status in CLOSED and task.now.day < day and not task.habit)):
            task = self.create(key, Step(day, "open", decision.text, place), day)
        if not task or (task.status in CLOSED and not task.habit and action in ("add", "done", "drop", "defer")):
            return
        task.places += [place] if place else []
        task.last_seen = day
        if action in ("done", "drop"):
            self.close(task, day, "done" if action == "done" else "dropped", place)
        elif action == "rename":
            self.by_key[squeeze(decision.other)] = task
            self.step(task, day, text=decision.other)
        elif action == "merge" and (other := self.find(*decision.other.split(" ", 1))) and other is not task:
            self.merge(day, task, other)
        elif action in ("add", "defer", "reopen"):
            task.deferrals += [day] if action == "defer" else []
            task.ticks.discard(day)
            planned = decision.until or (day if action == "add" and not decision.due else task.now.planned)
            due = decision.due or task.now.due
            self.step(task, day, status="open", planned=planned, due=due, intention=False, undated=False)

    def merge(self, day: date, task: Task, other: Task) -> None:
        task.first_day = min(task.first_day, other.first_day)
        task.places += other.places
        task.ticks |= other.ticks
        task.deferrals += other.deferrals
        if other.in_note and (not task.in_note or other.in_note > task.in_note):
            task.in_note, task.closed_in_note = other.in_note, other.closed_in_note
        if other.status == "done" and task.status != "done":
            self.close(task, other.done_day or day, "done", other.now.place)
        elif other.status in LIVE and task.status not in CLOSED:
            self.step(task, day, status=other.status, due=task.now.due or other.now.due)
        self.by_key = {key: task if known is other else known for key, known in self.by_key.items()}
        self.merged[other.id] = task
        for group in (self.live, self.recent):
            group.pop(other, None)
        del self.tasks[other.id]
