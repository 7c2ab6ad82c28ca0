"""The ledger: every task, as a pure function of the mentions in notes and the user's decisions."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from itertools import pairwise

from assistant.errors import StewardError
from assistant.home import Home
from assistant.store import chats, decisions, notes, state
from assistant.store.database import Database
from assistant.store.sources import InNote, resolve
from assistant.store.tables import Decision
from assistant.tasks.habits import find_habits
from assistant.tasks.mentions import Sighted
from assistant.tasks.register import Register
from assistant.tasks.replay import Decided, Replay
from assistant.tasks.task import CLOSED, LIVE, Task
from assistant.text.language import say
from assistant.text.terms import squeeze
from assistant.text.tokens import clip
from assistant.vault.survey import brain_folder

# From Friday to Monday. A longer gap between active days is time off.
LONGEST_PAUSE_DAYS = 3
HOLIDAY_DAYS = 7
# Someone keeps a diary if they wrote in one within this many active days.
DIARY_WITHIN = 14


@dataclass(eq=False)
class Ledger:
    replay: Replay
    # Days on which the user wrote, said or decided anything.
    active_days: list[date]

    @property
    def register(self) -> Register:
        return self.replay.register

    def with_one_more(self, decision: Decision, today: date) -> "Ledger":
        """Spares a replay. It uses up this ledger, so it is only for one from `replayed`, which nobody else holds."""
        self.replay.play_one_more(today, Decided(decision, None))
        return Ledger(self.replay, self.active_days)

    @cached_property
    def tasks(self) -> list[Task]:
        return list(self.register.tasks.values())

    @cached_property
    def dated(self) -> list[Task]:
        """The tasks that some day's page can speak of."""
        return [task for task in self.tasks if task.habit or not all(step.undated for step in task.steps)]

    @cached_property
    def live(self) -> list[Task]:
        return [task for task in self.tasks if task.status in LIVE]

    @cached_property
    def by_note(self) -> dict[str, list[Task]]:
        found = defaultdict(list)
        for task in self.tasks:
            for path in {place.path for place in task.places if isinstance(place, InNote)}:
                found[path].append(task)
        return found

    def listed(self, *, everything: bool = False) -> list[Task]:
        """Oldest first, with habits at the end."""
        shown = (task for task in self.tasks if everything or task in self.register.live)
        return sorted(shown, key=lambda task: (task.habit, task.first_day))

    def with_id(self, id: str) -> Task | None:
        return self.register.by_id.get(id)

    def with_text(self, text: str) -> Task | None:
        return self.register.by_key.get(squeeze(text))

    def find(self, id: str, text: str) -> Task | None:
        """The task that had this id and this text when they were stored."""
        return self.register.find(id, text)

    def named(self, name: str) -> Task:
        """The task that the user means by an id or by words from its text."""
        words = squeeze(name)
        if task := self.with_id(words) or self.with_text(name):
            return task
        id, _, rest = name.strip().partition(" ")
        if (task := self.with_id(squeeze(id))) and squeeze(rest) in squeeze(task.text):
            return task
        # Something shaped like an id that is none must not close a task that happens to contain it.
        by_words = len(words) >= (3 if words.isascii() else 2) and not re.fullmatch(r"[a-z]\d[a-z\d]{2}|\d+", words)
        found = [task for task in self.tasks if by_words and words in squeeze(task.text)]
        found = [t for t in found if t.status in LIVE] or [t for t in found if t.status not in CLOSED] or found[::-1]
        if len(found) == 1:
            return found[0]
        if found:
            some = say("list").join(f"{task.id} {clip(task.text, 20)}" for task in found[:6])
            raise StewardError(say("task_ambiguous", name=clip(name, 40), n=len(found), tasks=some))
        raise StewardError(say("no_task", name=clip(name, 40)))

    def back_since(self, day: date) -> date:
        """The first active day after the last holiday before a day."""
        days = self.active_days[: bisect_right(self.active_days, day)]
        return next((b for b, a in pairwise(reversed(days)) if (b - a).days > HOLIDAY_DAYS), date.min)

    def days_carried(self, task: Task, day: date) -> int:
        """Its age on a day, with each stretch of time off counted as one day."""
        since = task.open_since(day)
        between = self.active_days[bisect_right(self.active_days, since) : bisect_right(self.active_days, day)]
        gaps = ((later - earlier).days for earlier, later in pairwise([since, *between, day]))
        return sum(gap if gap <= LONGEST_PAUSE_DAYS else 1 for gap in gaps)


def _keeps_diary(db: Database, active: list[date]) -> Callable[[str], bool]:
    diary = notes.diary_days(db)

    @cache
    def around(day: str) -> bool:
        at = bisect_right(active, date.fromisoformat(day))
        return not diary.isdisjoint(active[max(at - DIARY_WITHIN, 0) : at + DIARY_WITHIN])

    return around


def _build(db: Database, brain: tuple[str, ...], today: date) -> Ledger:
    made = decisions.in_order(db)
    decided: dict[date, list[Decided]] = defaultdict(list)
    for decision in made:
        decided[min(decision.day, today)].append(Decided(decision, resolve(db, decision.source)))
    active = sorted(d for d in notes.days_written(db) | chats.days_chatted(db) | set(decided) if d <= today)

    last, keeps_diary = today.isoformat(), _keeps_diary(db, active)
    every = [
        Sighted(m, InNote(path, m.number, m.heading), role == "daily", path.startswith(brain), keeps_diary(m.day))
        for m, path, role in notes.all_mentions(db)
        if m.day <= last
    ]
    sighted: dict[date, list[Sighted]] = defaultdict(list)
    for seen in every:
        sighted[date.fromisoformat(seen.mention.day)].append(seen)
    ticked_late = {later for day in sighted for seen in sighted[day] if (later := seen.closed_later(day, today))}
    replay = Replay(Register(find_habits(every, made), state.get_json(db, "kept ids")), active, today)
    for day in sorted({*sighted, *decided, *ticked_late, today}):
        replay.play(day, sighted.get(day, ()), decided.get(day, ()))
    return Ledger(replay, active)


def replayed(home: Home) -> Ledger:
    vault = home.settings.vault
    places = [brain_folder(vault), *(name.strip("/").removesuffix(".md") for name in vault.brain)]
    with home.db.read():
        return _build(home.db, tuple(place + end for place in places for end in ("/", ".md")), home.today())


def ledger(home: Home) -> Ledger:
    return home.derived("ledger", (state.get(home.db, "tasks"), home.today()), lambda: replayed(home))
