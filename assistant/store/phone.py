"""The paired accounts, and the messages that came from them."""

from collections.abc import Callable
from datetime import datetime

from sqlmodel import Field, SQLModel, col, select

from assistant.store.database import Database, writes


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
    id: int = Field(default=None, primary_key=True)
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


def is_known(db: Database, key: str) -> bool:
    return bool(db.one("SELECT 1 FROM inbox WHERE key = ?", key))


def has_unanswered(db: Database, kind: str) -> bool:
    return bool(db.one("SELECT 1 FROM inbox WHERE NOT answered AND kind = ?", kind))


def next_unanswered(db: Database, kind: str) -> Incoming | None:
    return db.first(select(Incoming).where(~col(Incoming.answered), Incoming.kind == kind).order_by(col(Incoming.id)))


@writes
def drop_answered(db: Database, before: datetime) -> None:
    for row in db.all(select(Incoming).where(col(Incoming.answered), Incoming.time < before)):
        db.delete(row)


@writes
def erase(db: Database, goes: Callable[[Incoming], bool]) -> None:
    for row in filter(goes, db.all(select(Incoming).where(~col(Incoming.answered)))):
        row.text, row.answered = "", True
