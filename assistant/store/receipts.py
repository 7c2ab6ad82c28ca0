"""The receipts of changes and refusals."""

from collections.abc import Callable, Collection

from sqlmodel import col, select

from assistant.store import decisions
from assistant.store.database import Database, writes
from assistant.store.tables import Made, Receipt

_NEWEST_FIRST = select(Receipt).order_by(col(Receipt.id).desc())


@writes
def add(db: Database, receipt: Receipt) -> Receipt:
    receipt.last_decision = decisions.last_id(db)
    return db.add(receipt)


def of_messages(db: Database, ids: Collection[int]) -> list[Receipt]:
    return db.all(select(Receipt).where(col(Receipt.message_id).in_(ids)).order_by(col(Receipt.id))) if ids else []


def last_batch(db: Database) -> list[Receipt]:
    """What still stands of the newest batch of which anything does, oldest first."""
    standing = _NEWEST_FIRST.where(Receipt.state == "done")
    last = db.first(standing)
    return db.all(standing.where(Receipt.batch == last.batch))[::-1] if last else []


@writes
def mark_undone(db: Database, receipt: Receipt) -> None:
    db.get_one(Receipt, receipt.id).state = "undone"


@writes
def take_out(db: Database, made: Made) -> None:
    """One thing was taken back by itself. Its receipt is undone once nothing else of it is left."""
    for receipt in db.all(_NEWEST_FIRST.where(Receipt.state == "done", Receipt.last_decision >= int(made.key))):
        if made in receipt.made:
            receipt.made = [other for other in receipt.made if other != made]
            receipt.state = "done" if receipt.made else "undone"


@writes
def erase(db: Database, goes: Callable[[Receipt], bool]) -> None:
    for receipt in filter(goes, db.every(Receipt)):
        db.delete(receipt)


@writes
def erase_texts(db: Database, goes: Callable[[str], bool]) -> None:
    """The changes can still be undone."""
    for receipt in db.every(Receipt):
        receipt.text = "" if goes(receipt.text) else receipt.text
