"""The ledger: every task, as a pure function of the mentions in notes and the user's decisions."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sqlmodel import Session, col, select

from assistant.errors import StewardError
from assistant.home import Home
from assistant.store import chats, notes, state
from assistant.store.sources import InNote, Place, resolve
from assistant.store.tables import Decision
from assistant.tasks.habits import find_habits
from assistant.tasks.replay import Replay, Sighted
from assistant.tasks.task import CLOSED, LIVE, Task
from assistant.text.terms import squeeze
from assistant.vault.survey import brain_folder


@dataclass(eq=False)
class Ledger:
    replay: Replay
    # Days on which the user wrote, said or decided anything.
    active_days: list[date]

    @cached_property
    def tasks(self) -> list[Task]:
        return list(self.replay.tasks.values())

    @cached_property
    def dated(self) -> list[Task]:
        """The tasks that some day's page can speak of."""
        return [task for task in self.tasks if task.habit or not all(step.undated for step in task.steps)]

    @cached_property
    def live(self) -> list[Task]:
        return [task for task in self.tasks if task.status in LIVE]

    def listed(self, *, everything: bool = False) -> list[Task]:
        """Oldest first, with habits at the end."""
        shown = (task for task in self.tasks if everything or task in self.replay.live)
        return sorted(shown, key=lambda task: (task.habit, task.first_day))

    def named(self, name: str) -> Task:
        """The task that the user means by an id or by words from its text."""
        replay, words = self.replay, squeeze(name)
        if task := replay.tasks.get(words) or replay.merged.get(words) or replay.by_key.get(words):
            return task
        # Something shaped like an id that is none must not close a task that happens to contain it.
        by_words = len(words) >= (3 if words.isascii() else 2) and not re.fullmatch(r"[a-z]\d\w\w|\d+", words)
        found = [t for t in self.tasks if by_words and t.status not in CLOSED and words in squeeze(t.text)]
        found = [task for task in found if task.status in LIVE] or found
        if len(found) == 1:
            return found[0]
        if found:
            raise StewardError(f"{name!r} fits {len(found)} tasks: {', '.join(t.id for t in found[:6])}. Give an id.")
        raise StewardError(f"There is no task {name!r}. `steward tasks --all` lists the ids.")


def _build(session: Session, brain: tuple[str, ...], today: date) -> Ledger:
    sighted: dict[str, list[Sighted]] = defaultdict(list)
    last = today.isoformat()
    for mention, path, role in notes.all_mentions(session):
        if mention.day <= last:
            place = InNote(path, mention.number, mention.heading)
            sighted[mention.day].append(Sighted(mention, place, role == "daily", path.startswith(brain)))
    decided: dict[date, list[tuple[Decision, Place | None]]] = defaultdict(list)
    decisions = session.exec(select(Decision).order_by(col(Decision.id))).all()
    for decision in decisions:
        decided[min(decision.day, today)].append((decision, resolve(session, decision.source)))

    every = [seen for day in sighted.values() for seen in day]
    daily = [seen.mention for seen in every if seen.daily]
    habits = find_habits(daily, sorted({mention.day for mention in daily}))
    habits |= {seen.mention.key for seen in every if "habit" in seen.mention.marks}
    for decision in (decision for decision in decisions if decision.action in ("habit", "task")):
        keys = {squeeze(text) for text in decision.other.split("\n")}
        habits = habits | keys if decision.action == "habit" else habits - keys

    active = sorted(d for d in notes.days_written(session) | chats.days_chatted(session) | set(decided) if d <= today)
    late = (text for seen in every for text in (seen.mention.ticked, seen.mention.closed) if text and text <= last)
    replay = Replay(habits, active, today)
    for day in sorted({*map(date.fromisoformat, {*sighted, *late}), *decided, today}):
        replay.play(day, sighted.get(day.isoformat(), []), decided.get(day, []))
    return Ledger(replay, active)


def ledger(home: Home) -> Ledger:
    vault, today = home.settings.vault, home.today()
    places = [brain_folder(vault), *(name.strip("/").removesuffix(".md") for name in vault.brain)]
    brain = tuple(place + end for place in places for end in ("/", ".md"))
    with home.db.read() as session:
        return home.derived("ledger", (state.get(session, "tasks"), today), lambda: _build(session, brain, today))
