"""What really happened in a scenario, and the score of the product against it."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from assistant.text.terms import squeeze


class Truth:
    def __init__(self, written: dict[str, Any]) -> None:
        self.tasks = {task["key"]: task for task in written["tasks"]}
        self.goals = {goal["task"]: goal for goal in written["goals"]}
        self.routine, self.holiday = written["routine"], written["holiday"]
        self.habits, self.changes_of_mind = set(written["habits"]), written["changes_of_mind"]
        self._keys = {squeeze(text): key for key, task in self.tasks.items() for text in task["wordings"]}

    def key_of(self, text: str) -> str | None:
        return self._keys.get(squeeze(text))

    def wording(self, key: str) -> str:
        return str(self.tasks[key]["wordings"][0])

    def is_named(self, key: str, text: str) -> bool:
        return any(squeeze(wording) in squeeze(text) for wording in self.tasks[key]["wordings"])

    def is_over(self, key: str | None, day: date) -> bool:
        task = self.tasks.get(key)
        return bool(task and task["outcome"] != "unfinished" and task["day"] <= day)

    def is_holiday(self, day: date) -> bool:
        return bool(self.holiday[0] <= day <= self.holiday[1])

    def pick(self, key: str, shown: dict[str, str], where: str) -> str:
        """The name under which a task is shown."""
        for name, text in reversed(shown.items()):
            if self.key_of(text) == key:
                return name
        raise LookupError(f"{key} is not in {where}")


@dataclass
class Tally:
    right: int = 0
    asked: int = 0


@dataclass
class Score:
    tallies: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    # Each kind of fault, with a line for every time that it happened.
    faults: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    listed: int = 0
    # The days on which the plan said that a goal is behind.
    flagged: dict[str, list[date]] = field(default_factory=lambda: defaultdict(list))

    def check(self, name: str, is_right: bool, otherwise: str) -> bool:
        self.tallies[name].asked += 1
        self.tallies[name].right += is_right
        if not is_right:
            self.fault(name, otherwise)
        return is_right

    def fault(self, name: str, what: str) -> None:
        if what not in self.faults[name]:
            self.faults[name].append(what)
