"""What the record holds about a project: its tasks, and the points of its days."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from assistant.digest.extractive import EXCERPT, is_question
from assistant.digest.material import Item, note_name, only_of_tasks
from assistant.digest.misreading.speakers import is_someone_elses
from assistant.digest.summaries import Summaries
from assistant.home import Home
from assistant.memory.project_names import Named, key_of, project_names
from assistant.periods import Period
from assistant.store.sources import InNote, row_of
from assistant.store.subjects import days_naming
from assistant.store.tables import Point
from assistant.tasks.ledger import ledger
from assistant.tasks.task import CLOSED, Task
from assistant.text.chinese import simplified
from assistant.text.language import cue
from assistant.text.terms import caseless, content_terms, mentions, shares_phrase

# A project is looked for on the days that name it, up to so many, and on the last active days.
MOST_DAYS, RECENT_DAYS = 120, 30


@dataclass
class Project:
    named: Named
    tasks: list[Task]
    # Oldest first.
    points: list[Point]

    @property
    def open(self) -> list[Task]:
        return [task for task in self.tasks if task.status not in CLOSED and task.status != "dormant"]

    @property
    def done(self) -> list[Task]:
        return [task for task in self.tasks if task.status == "done"]

    @property
    def days(self) -> set[date]:
        closed = (day for task in self.done if (day := task.done_day))
        return {*self.named.days, *closed, *(point.day for point in self.points)}


class _Said(NamedTuple):
    point: Point
    # Its own words, with its lines, their headings and the name of their note.
    around: str
    subjects: set[str]
    terms: set[str]


def _kind(text: str) -> str:
    """For a sentence that no model has read."""
    text = simplified(text)
    kind = next((kind for kind in ("decision", "blocker", "opinion") if cue(kind).search(text)), None)
    return kind if kind and not (is_question(text) or is_someone_elses(text)) else EXCERPT


def _by_sentence(point: Point, items: dict[str, Item]) -> list[Point]:
    """An excerpt may hold a decision in one sentence and an opinion in the next."""
    own = [items[source] for source in point.sources if source in items] if point.kind == EXCERPT else []
    kinds = [_kind(item.text) for item in own]
    if len(set(kinds)) <= 1:
        return [point.model_copy(update={"kind": kinds[0]}) if kinds else point]
    return [
        Point(kind=kind, text=item.text, sources=item.sources, day=point.day, quote=item.text)
        for item, kind in zip(own, kinds, strict=True)
    ]


class Projects:
    """A view of the record at one moment. It reads each day once, however many projects it is about."""

    def __init__(self, home: Home) -> None:
        self.home, self.book, self.summaries = home, ledger(home), Summaries(home)
        self.names = project_names(home)
        self._days: dict[date, list[_Said]] = {}

    def gather(self, named: Named) -> Project:
        tasks, name, keys = self._tasks_of(named), caseless(named.name), {other.key for other in self.names}
        days = {*named.days, *days_naming(self.home.db, named.name), *self.book.active_days[-RECENT_DAYS:]}
        points = []
        for day in sorted(days)[-MOST_DAYS:]:
            # A sentence seldom repeats the project's name, but it does use the words of the task in hand.
            in_hand = [t.text for t in tasks if not t.goal and t.first_day <= day <= max(t.last_seen, t.now.day)]
            phrases = [content_terms(text) - content_terms(name) for text in in_hand]
            phrases += [content_terms(name)] if named.goal else []
            for said in self._said_on(day):
                is_about_it = said.subjects.isdisjoint(keys) and any(shares_phrase(said.terms, p) for p in phrases)
                if is_about_it or named.key in said.subjects or (name in said.around and mentions(said.around, name)):
                    points.append(said.point)
        return Project(named, tasks, points)

    @cached_property
    def _task_texts(self) -> dict[Task, str]:
        def around(task: Task) -> str:
            place = task.now.place
            return f"{task.text}\n{place.heading}\n{note_name(place.path)}" if isinstance(place, InNote) else task.text

        return {task: caseless(around(task)) for task in self.book.tasks if not task.habit}

    def _tasks_of(self, named: Named) -> list[Task]:
        name = caseless(named.name)
        own = {task for task, text in self._task_texts.items() if name in text and mentions(text, name)}
        for task in {task for path in {path for path, _ in named.lines} for task in self.book.by_note.get(path, ())}:
            if any(isinstance(place, InNote) and (place.path, place.line) in named.lines for place in task.places):
                own.add(task)
        own |= {named.goal} if named.goal else set()
        ancestors = self.book.register.ancestors
        found = (task for task in self._task_texts if task in own or (task.parent and own & set(ancestors(task))))
        return [task for task in found if task is not named.goal]

    def _said_on(self, day: date) -> list[_Said]:
        if day not in self._days:
            period, self._days[day] = Period.day(day), []
            lines = {line.source: (line, path) for line, path in self.summaries.written(day).found}
            items = {i.sources[0]: i for part in self.summaries.parts(period) for i in part.items if i.quote}
            told = (p for p in self.summaries.points(period) if p.kind not in ("overview", "advice"))
            for point in (one for p in told if not only_of_tasks(p) for one in _by_sentence(p, items)):
                cited = [lines[row] for row in set(map(row_of, point.sources)) if row in lines]
                around = [point.text, *(items[source].text for source in point.sources if source in items)]
                for line, path in cited:
                    around += [line.text, line.under, line.section, line.headings, note_name(path)]
                subjects = {key_of(subject) for line, _ in cited for subject in line.subjects.split("\n")}
                self._days[day].append(_Said(point, caseless("\n".join(around)), subjects, content_terms(point.text)))
            self.summaries.release(date.max)
        return self._days[day]
