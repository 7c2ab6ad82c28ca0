"""When a recurring task is next due."""

from dataclasses import dataclass, replace
from datetime import date

from assistant.text.repeats import wording
from assistant.text.repeats.rule import Rule

AFTER_DONE = ";X-FROM=DONE"


@dataclass(frozen=True)
class Repeat:
    """`str()` gives the one line to store, and `from_stored` reads it back."""

    rule: str
    after_done: bool = False

    def __str__(self) -> str:
        return self.rule + AFTER_DONE * self.after_done

    @classmethod
    def from_stored(cls, line: str) -> "Repeat":
        return cls(line.removesuffix(AFTER_DONE), line.endswith(AFTER_DONE))

    def first_on_or_after(self, day: date) -> date | None:
        """The first turn, from which intervals are then counted. None only if the rule has ended."""
        return next(Rule.parse(self.rule)._replace(interval=1).days_from(day), None)

    def next_after(self, scheduled: date, done: date) -> date | None:
        """The turn after the one that was `scheduled`. Turns up to the day it was `done` are passed over."""
        start = done if self.after_done else scheduled
        return next((day for day in Rule.parse(self.rule).days_from(start) if day > max(start, done)), None)

    def starting(self, first: date) -> "Repeat":
        """The rule to store with a first turn. "Every month" from the 31st must remember that day through February."""
        rule = Rule.parse(self.rule)
        if self.after_done or first.day <= 28 or rule.days or rule.weekdays:
            return self
        if rule.frequency == "MONTHLY" or (rule.frequency == "YEARLY" and rule.months):
            return replace(self, rule=str(rule._replace(days=(first.day,))))
        if rule.frequency == "YEARLY" and first.month == 2:
            return replace(self, rule=str(rule._replace(months=(2,), days=(29,))))
        return self

    def describe(self, language: str) -> str:
        return wording.describe(Rule.parse(self.rule), self.after_done, language)

    def as_tasks_plugin(self) -> str | None:
        """What follows 🔁, or None if the Tasks plugin has no words for the rule."""
        return wording.for_tasks_plugin(Rule.parse(self.rule), self.after_done)
