"""The rows that are handled as objects. Notes, lines and mentions are in `notes.py`."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import Dialect, Text, TypeDecorator
from sqlmodel import Column, Field, SQLModel

from assistant.text.fingerprint import fingerprint

EXTRACTIVE = "extractive"


class Point(BaseModel, frozen=True):
    """One line of a summary."""

    kind: str
    text: str
    sources: tuple[str, ...]
    day: date
    # The user's own sentence behind an opinion or a decision.
    quote: str = ""


class PlanItem(BaseModel, frozen=True):
    task: str
    text: str
    reason: str
    # "task", "suggestion" or "question"; "removed", which says that the user took the item with this id off the plan;
    # or "passed", for a task that had this day and did not fit.
    kind: str = "task"
    source: str = ""
    # The task's own text, by which it is found again if its id changes.
    title: str = ""
    # Of a suggestion: the id of the task that it is a step of, whose text is then the title.
    parent: str = ""

    @property
    def id(self) -> str:
        return self.task or f"s{fingerprint(self.text)[:6]}"


class PageLine(BaseModel, frozen=True):
    """A line we wrote, without its text: forgotten words must not live on here."""

    hash: str
    stands_for: tuple[str, ...]
    # Two hex digits made from its first characters: enough to tell this line, cut short, from a new one.
    start: str = ""


class Addition(BaseModel, frozen=True):
    """Text the user put into one of our pages, and the lines of ours above it, nearest first."""

    text: str
    after: tuple[str, ...]
    is_property: bool = False
    # The heading of ours that it stands under, if any.
    section: str = ""


class Made(BaseModel, frozen=True):
    """Something that an action stored, and that undoing it takes away."""

    kind: Literal["decision", "fact", "note", "topic", "rejection", "limits", "card", "grade", "drop"]
    # The row's id, or the note's path.
    key: str
    # Of a note, its hash as saved. Of a topic, the id of the one before it. Of limits, the old ones.
    detail: str = ""


class Json(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self._adapter: TypeAdapter[Any] = TypeAdapter(shape)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return self._adapter.dump_json(value).decode()

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return self._adapter.validate_json(value)


def _json(shape: Any) -> Any:
    """Assign a new value to change it: a change in place is not saved."""
    return Field(default_factory=shape, sa_column=Column(Json(shape), nullable=False))


def _row_id() -> Any:
    return Field(default=None, primary_key=True)


class Conversation(SQLModel, table=True):
    id: int = _row_id()
    name: str
    title: str = ""
    # When it was last chatted in or resumed; None for one that was only imported.
    used: datetime | None = None
    closed: bool = False
    # The fold cursor: `points` stands for every message up to this position.
    folded: int = 0
    points: list[Point] = _json(list[Point])


class Message(SQLModel, table=True):
    id: int = _row_id()
    conversation_id: int
    position: int
    name: str
    role: str
    content: str
    time: datetime
    day: date
    # By a provider's moderation. It is kept, but sent no more: it would get every later prompt refused.
    refused: bool = False


class Decision(SQLModel, table=True):
    id: int = _row_id()
    day: date
    action: str
    task: str
    text: str
    until: date | None = None
    due: date | None = None
    # Of a rename.
    new_text: str = ""
    # Of a merge: the task that is merged into this one.
    merged_task: str = ""
    merged_text: str = ""
    # Of a task that is said to be a habit, or not to be one: every text it has had.
    wordings: list[str] = _json(list[str])
    # Of a reopening: how many lines in notes had closed the task. Only a further one closes it again.
    ticks_seen: int | None = None
    # Of an edit: the fields that it empties, such as "due".
    cleared: list[str] = _json(list[str])
    # Of an addition or an edit: the fields that it sets.
    parent_task: str = ""
    parent_text: str = ""
    goal: bool = False
    repeat: str = ""
    target: int | None = None
    # When to remind, as `tasks/alarm.py` stores it. A snooze has it too.
    at: str = ""
    # Of an addition: whether it is a small step that the plan suggested.
    suggested: bool = False
    # Of a count: the new total, or what was gained.
    count: int | None = None
    gain: int | None = None
    # Of a tick of a recurring task: the turn that it is for, if the ticked line said so.
    turn: date | None = None
    source: str = ""

    @property
    def texts(self) -> list[str]:
        return [self.text, self.new_text, self.merged_text, *self.wordings]

    def erase_texts(self, goes: Callable[[str], bool]) -> None:
        """It still names its tasks by their ids, so it holds again if their lines come back."""
        self.merged_text, self.parent_text = (
            "" if goes(text) else text for text in (self.merged_text, self.parent_text)
        )
        # The text of an addition is the task itself.
        self.text = "" if goes(self.text) and self.action != "add" else self.text
        self.wordings = self.wordings if self.text else []


class Proposal(SQLModel, table=True):
    """A change to a task that a summary read in the user's prose. It changes nothing until it is accepted."""

    id: int = _row_id()
    # "done", "dropped", "moved", "count", "todo", or "same" for a ticked line that is the task in other words.
    action: str
    task: str = ""
    # The task's text at the time, or that of the new one.
    text: str
    until: date | None = None
    gain: int | None = None
    # The user's sentence, its source, and the day that it was written on.
    quote: str
    source: str
    day: date
    made: date
    rejected: bool = False
    # The decision that accepting it made. Undoing that makes it wait again.
    decision: int | None = None


class Receipt(SQLModel, table=True):
    """What the user was told of one change, or of its refusal."""

    id: int = _row_id()
    # The receipts of one reply or one command have the same, and are undone together.
    batch: str
    # The user's message, if it was a reply's doing.
    message_id: int | None = None
    # Empty once its words have been forgotten or excluded.
    text: str
    # The id of the task that it is about, if any.
    task: str = ""
    # "done", "refused" or "undone".
    state: str = "done"
    made: list[Made] = _json(list[Made])
    # The newest decision at the time. A later one without a receipt is a tick in `Today.md`.
    last_decision: int = 0


class NoteToWrite(SQLModel, table=True):
    """A file cannot be part of a transaction, so a saved note is stored with its receipt, and written afterwards."""

    __tablename__ = "note_to_write"
    path: str = Field(primary_key=True)
    text: str = ""
    # Instead of writing the note, remove it if it still has this hash.
    remove_if: str = ""


class Tries(BaseModel, frozen=True):
    """How one carrier has fared with a message. One that has no `error` has delivered it."""

    count: int
    again_at: datetime
    error: str


class Outgoing(SQLModel, table=True):
    __tablename__ = "outbox"
    key: str = Field(primary_key=True)
    # "reminder", "plan", "check_in" or "reply".
    kind: str
    title: str = ""
    # Empty once its words have been forgotten or excluded.
    text: str
    # The ids of the tasks that it names.
    tasks: list[str] = _json(list[str])
    # The day that a plan or a check-in is about, or the turn of a repeating reminder.
    day: date | None = None
    # Of a reply: the one account that gets it.
    account: str = ""
    at: datetime
    # When a plan or a check-in is too late to be of use.
    until: datetime | None = None
    # Whether some carrier has yet to deliver it.
    is_open: bool = True
    tries: dict[str, Tries] = _json(dict[str, Tries])
    # When the first carrier delivered it.
    sent: datetime | None = None
    # Whether a chat has said that it did not arrive.
    told: bool = False

    @property
    def error(self) -> str:
        return next((tried.error for tried in self.tries.values() if tried.error), "")

    @property
    def state(self) -> str:
        return "sent" if self.sent else "missed" if not self.is_open else "failed" if self.error else "waiting"


class Account(SQLModel, table=True):
    # Such as "telegram:12345".
    name: str = Field(primary_key=True)
    # The platform's id of the private chat with it.
    chat: str
    paired: datetime

    @property
    def platform(self) -> str:
        return self.name.partition(":")[0]


class Incoming(SQLModel, table=True):
    """Once it is answered, only its key is kept, to know it again if the platform delivers it twice."""

    __tablename__ = "inbox"
    id: int = _row_id()
    key: str
    account: str
    # "text" or "button".
    kind: str
    text: str
    time: datetime
    # The chat's message that its text has become.
    message_id: int | None = None
    # How often answering it was begun. More than once means that the process died.
    begun: int = 0
    answered: bool = False


class Fact(SQLModel, table=True):
    """One statement of a fact. Which of them hold today is derived."""

    id: int = _row_id()
    subject: str
    relation: str
    value: str
    # Stands beside earlier values instead of superseding them.
    adds: bool = False
    day: date
    source: str
    # When its line was deleted from `Facts.md`. It is kept for a while, in case the line comes back.
    deleted: date | None = None


class Forgotten(SQLModel, table=True):
    key: str = Field(primary_key=True)
    day: date


class Digest(SQLModel, table=True):
    id: int = _row_id()
    period: str
    part: str
    start: date
    end: date
    hash: str
    generator: str = EXTRACTIVE
    points: list[Point] = _json(list[Point])
    attempts: int = 0
    # When a model last answered for this period, whatever the hash was then.
    asked: datetime | None = None
    # Fingerprints of the lines that a model was given. Its digest stands as long as no other line is added to them.
    inputs: list[str] = _json(list[str])


class Change(SQLModel, table=True):
    """A change of mind: the sources of two sentences."""

    id: int = _row_id()
    earlier: str
    earlier_day: date
    later: str
    later_day: date
    # A fingerprint of both, since a source may name another sentence once notes are read differently.
    seal: str


class Plan(SQLModel, table=True):
    day: date = Field(primary_key=True)
    items: list[PlanItem] = _json(list[PlanItem])
    # Whether it was shown or sent to the user on its day. That it was written to `Today.md` does not say so.
    seen: bool = False

    @property
    def standing(self) -> list[PlanItem]:
        removed = {item.task for item in self.items if item.kind == "removed"}
        return [item for item in self.items if item.id not in removed]


class Page(SQLModel, table=True):
    # The path below the steward's folder.
    name: str = Field(primary_key=True)
    # The hash of the file as we last wrote or read it.
    seen: str = ""
    # Written by an earlier home, from a record that this one may lack.
    adopted: bool = False
    added: list[Addition] = _json(list[Addition])
    # What the deleted lines stood for, and those lines, so that they are known when they come back.
    deleted: list[str] = _json(list[str])
    deleted_lines: list[PageLine] = _json(list[PageLine])


class Revision(SQLModel, table=True):
    id: int = _row_id()
    page: str
    name: str
    lines: list[PageLine] = _json(list[PageLine])


class Call(SQLModel, table=True):
    id: int = _row_id()
    day: date
    purpose: str
    model: str
    input: int
    cached: int
    output: int
