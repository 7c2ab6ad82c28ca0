"""Which projects there are: the goals, and the subjects that recur."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from assistant.home import Home
from assistant.planning.goal_words import name_of
from assistant.store.subjects import Marked, marked_lines
from assistant.tasks.ledger import ledger
from assistant.tasks.task import LIVE, Task
from assistant.text.terms import caseless, squeeze
from assistant.vault.subjects import BLANK

LEAST_DAYS = 3
# A name that is left blank on one day in so many is a template's label, also if no template file says so.
BLANK_ONE_IN = 4


def key_of(name: str) -> str:
    return squeeze(caseless(name))


@dataclass(eq=False)
class Named:
    # As it was first written, so that its page keeps its name.
    name: str
    days: set[date] = field(default_factory=set)
    # The path and the number of each line that is marked with it.
    lines: set[tuple[str, int | None]] = field(default_factory=set)
    goal: Task | None = None

    @property
    def key(self) -> str:
        return key_of(self.name)


def _recurs(lines: list[Marked], blank_days: set[date | None]) -> bool:
    days = {line.day for line in lines if line.day}
    # One task that is copied from day to day is no project.
    is_one_task = len({line.key for line in lines}) == 1 and lines[0].kind in LIVE
    return len(days) >= LEAST_DAYS and not is_one_task and len(blank_days) * BLANK_ONE_IN < len(days)


def project_names(home: Home) -> list[Named]:
    """Open goals first, then those that were written about last."""
    book, names = ledger(home), dict[str, str]()
    marked: dict[str, list[Marked]] = defaultdict(list)
    blank: dict[str, set[date | None]] = defaultdict(set)
    for line in marked_lines(home.db, home.today()):
        for subject in line.subjects:
            if subject.endswith(BLANK):
                blank[key_of(subject)].add(line.day)
            else:
                names.setdefault(key := key_of(subject), subject)
                marked[key].append(line)
    found = {key: Named(names[key]) for key, lines in marked.items() if _recurs(lines, blank[key])}
    for goal in book.goals:
        named = found.setdefault(key_of(name_of(goal)), Named(name_of(goal)))
        named.goal = goal
        named.days |= {goal.first_day, *(step.now.day for step in (goal, *book.steps_of(goal)))}
    for key, named in found.items():
        named.days |= {line.day for line in marked[key] if line.day}
        named.lines = {(line.path, line.number) for line in marked[key]}

    def rank(named: Named) -> tuple[bool, date, int]:
        return bool(named.goal and named.goal.status in LIVE), max(named.days), len(named.days)

    return sorted((named for named in found.values() if named.key), key=rank, reverse=True)
