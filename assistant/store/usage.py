"""What each model call cost."""

from datetime import date
from typing import NamedTuple

from assistant.store.database import Database

# Calls that the user asked for and is waiting on. The daily cap covers all others.
FOREGROUND = ("chat", "check")


class Usage(NamedTuple):
    day: str
    purpose: str
    model: str
    calls: int
    input: int
    cached: int
    output: int


def since(db: Database, day: date) -> list[Usage]:
    query = """
        SELECT day, purpose, model, count(*), sum(input), sum(cached), sum(output)
        FROM call WHERE day >= ? GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
    """
    return [Usage(*row) for row in db.sql(query, day.isoformat())]


def background_tokens(db: Database, day: date) -> int:
    query = "SELECT purpose, sum(input + output) FROM call WHERE day = ? GROUP BY 1"
    return sum(spent for purpose, spent in db.sql(query, day.isoformat()) if purpose not in FOREGROUND)
