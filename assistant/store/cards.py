"""Review cards and their grades. Every chat turn reads them, so they stay tuples."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from assistant.store import state
from assistant.store.database import Database, writes
from assistant.store.sources import resolve

AGAIN = 1


class Graded(NamedTuple):
    """A grade, and the schedule that followed from it."""

    day: date
    grade: int
    stability: float
    difficulty: float
    due: date


class Card(NamedTuple):
    id: int
    question: str
    # Only of a card that was made by hand. Any other has the sentences of its sources.
    answer: str
    sources: tuple[str, ...]
    day: date
    dropped: bool = False
    last: Graded | None = None

    @property
    def name(self) -> str:
        return f"c{self.id}"

    @property
    def due(self) -> date:
        return self.last.due if self.last else self.day


_GRADED = "grade.day, grade, stability, difficulty, due"
# Of several grades for one card on one day, the last one counts.
_COUNTING = "(SELECT max(id) FROM grade GROUP BY card_id, day)"


def _graded(day: str, grade: int, stability: float, difficulty: float, due: str) -> Graded:
    return Graded(date.fromisoformat(day), grade, stability, difficulty, date.fromisoformat(due))


def every(db: Database) -> list[Card]:
    """Dropped ones too, which stay so that a new summary does not bring them back."""
    query = f"""
        SELECT card.*, {_GRADED} FROM card
        LEFT JOIN grade ON grade.id = (SELECT max(id) FROM grade WHERE card_id = card.id) ORDER BY card.id
    """
    return [
        Card(id, question, answer, tuple(sources.split()), date.fromisoformat(day), bool(dropped), last)
        for id, question, answer, sources, day, dropped, *row in db.sql(query)
        for last in [_graded(*row) if row[0] else None]
    ]


def last_day(db: Database) -> date | None:
    """On which a card's answer was written, or a grade given."""
    (day,) = db.one("SELECT max(day) FROM (SELECT max(day) AS day FROM card UNION ALL SELECT max(day) FROM grade)")
    return date.fromisoformat(day) if day else None


def sources_on(db: Database, day: date) -> list[str]:
    rows = db.sql("SELECT sources FROM card WHERE day = ? AND NOT dropped", day.isoformat())
    return [source for (sources,) in rows for source in sources.split()]


def graded_before(db: Database, id: int, day: date) -> Graded | None:
    row = db.one(f"SELECT {_GRADED} FROM grade WHERE card_id = ? AND day < ? ORDER BY id DESC", id, day.isoformat())
    return _graded(*row) if row else None


def grades_between(db: Database, first: date, last: date) -> list[int]:
    query = f"SELECT grade FROM grade WHERE day BETWEEN ? AND ? AND id IN {_COUNTING}"
    return [grade for (grade,) in db.sql(query, first.isoformat(), last.isoformat())]


def forgotten(db: Database, times: int, since: date, until: date) -> dict[int, date]:
    """The cards that had been forgotten so many times, most often first, with the last such day if it is recent."""
    query = f"""
        SELECT card_id, max(day) FROM grade WHERE grade = {AGAIN} AND day <= ?
        AND (card_id, day) IN (SELECT card_id, day FROM grade WHERE grade = {AGAIN} AND id IN {_COUNTING})
        GROUP BY card_id HAVING count(*) >= ? AND max(day) >= ? ORDER BY count(*) DESC, card_id
    """
    return {id: date.fromisoformat(day) for id, day in db.sql(query, until.isoformat(), times, since.isoformat())}


@writes
def add(db: Database, question: str, day: date, *, answer: str = "", sources: Sequence[str] = ()) -> Card:
    state.touch(db, "cards")
    id = db.insert(
        "INSERT INTO card VALUES (NULL, ?, ?, ?, ?, 0)", question, answer, " ".join(sources), day.isoformat()
    )
    return Card(id, question, answer, tuple(sources), day)


@writes
def add_grade(db: Database, id: int, graded: Graded) -> int:
    state.touch(db, "cards", "record")
    day, *memory, due = graded
    return db.insert("INSERT INTO grade VALUES (NULL, ?, ?, ?, ?, ?, ?)", id, str(day), *memory, str(due))


@writes
def remove_grade(db: Database, id: int) -> None:
    state.touch(db, "cards", "record")
    db.sql("DELETE FROM grade WHERE id = ?", id)


@writes
def set_dropped(db: Database, id: int, *, dropped: bool) -> None:
    state.touch(db, "cards")
    db.sql("UPDATE card SET dropped = ? WHERE id = ?", dropped, id)


@writes
def set_sources(db: Database, id: int, sources: Sequence[str]) -> None:
    state.touch(db, "cards")
    db.sql("UPDATE card SET sources = ? WHERE id = ?", " ".join(sources), id)


@writes
def erase(db: Database, goes: Callable[[Card], bool]) -> None:
    """With their grades."""
    for card in filter(goes, every(db)):
        state.touch(db, "cards")
        db.sql("DELETE FROM card WHERE id = ?", card.id)


def drop_unsourced(db: Database) -> None:
    erase(db, lambda card: not all(resolve(db, source, even_missing=True) for source in card.sources))
