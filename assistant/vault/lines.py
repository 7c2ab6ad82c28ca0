"""What reading a note gives. `kinds.py` says what each kind of line is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from assistant.vault.properties import Properties
from assistant.vault.task_lines import TaskLine, TaskRules


class Unreadable(Exception):
    """Why a note cannot be read."""


@dataclass(slots=True)
class NoteLine:
    number: int
    raw: str
    text: str
    # The text's letters and digits, by which it is compared.
    letters: str
    kind: str
    section: str
    heading: str
    tasks: Sequence[TaskLine] = ()
    # Of a diary's line: the label, the row or the list item without which it would not be understood.
    under: str = ""
    # The day that it is stamped with.
    day: date | None = None
    # As `subjects.py` finds them, once its kind is settled.
    subjects: Sequence[str] = ()
    headings: Sequence[str] = ()

    def __reduce__(self) -> tuple[object, ...]:
        """Lines cross a pipe in a first scan, and this form is several times quicker to send than the default."""
        read = (self.number, self.raw, self.text, self.letters, self.kind, self.section, self.heading, self.tasks)
        return NoteLine, (*read, self.under, self.day)


@dataclass
class ParsedNote:
    properties: Properties
    lines: list[NoteLine] = field(default_factory=list)
    # Only for telling whether they were stored before their heading was excluded.
    excluded: list[NoteLine] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    tasks: TaskRules = field(default_factory=TaskRules)
    exclude_headings: tuple[str, ...] = ()
