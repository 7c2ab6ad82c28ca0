"""Telling a wrong clock from a right one, by what it has shown before.

A reading is settled once the clock has gone on from it for an hour, so one run with a wrong clock settles nothing.
"""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from assistant.home import Home
from assistant.periods import DAY
from assistant.store import future, notes, state
from assistant.store.database import Database
from assistant.text.language import say

SETTLES_AFTER = timedelta(hours=1)
# Within a few days, a clock that was ahead and one that is now behind look the same, so no date is changed.
CLEARLY_AHEAD = 7 * DAY
# A longer leap is more often a wrong year than a break.
LONGEST_BREAK = 60 * DAY


class Readings(NamedTuple):
    settled: datetime | None
    latest: datetime | None


def readings(db: Database) -> Readings:
    stored = state.get_json(db, "clock")
    return Readings(*(datetime.fromisoformat(stored[name]) if name in stored else None for name in Readings._fields))


def _save(db: Database, found: Readings) -> None:
    state.put_json(db, "clock", {name: moment.isoformat() for name, moment in found._asdict().items() if moment})


def settled_day(home: Home) -> date:
    """The last day that has surely come. Whatever is erased by age goes by this day."""
    settled = readings(home.db).settled
    return home.day_of(settled) if settled else date.min + LONGEST_BREAK


def _is_behind(home: Home, db: Database, seen: Readings, today: date, last_day: date) -> bool:
    """Whether today's reading is the wrong one, and not the later one before it."""
    if seen.settled and today < home.day_of(seen.settled):
        return True
    if notes.has_diary_between(db, max(today + DAY, last_day - CLEARLY_AHEAD), last_day):
        return True
    is_near = last_day - today < CLEARLY_AHEAD
    return not (seen.settled or is_near or notes.has_diary_between(db, today - LONGEST_BREAK, today))


def check(home: Home) -> None:
    """While the clock is behind, time stands still. What was done while it was ahead is taken back."""
    now = home.clock()
    today = home.day_of(now)
    seen = readings(home.db)
    last_day = home.day_of(seen.latest) if seen.latest else today
    behind = today < last_day and _is_behind(home, home.db, seen, today, last_day)
    home.not_before = seen.latest if behind else None
    home.report(
        "clock behind",
        say("clock_behind", today=today, last=last_day) if behind else None,
    )
    if today < last_day and not behind:
        with home.db.write():
            future.drop_work_ahead(home.db, now, today)
            if last_day - today >= CLEARLY_AHEAD:
                future.move_back(home.db, now, today)
            _save(home.db, Readings(seen.settled, now))


def note_reading(home: Home) -> None:
    """For whoever may store something under today's date. An idle run does not call it, and so writes nothing."""
    now = home.clock()
    latest = readings(home.db).latest
    if not latest or (now - latest >= SETTLES_AFTER and settled_day(home) < home.day_of(now)):
        _save(home.db, Readings(latest, now))


def confirm(home: Home) -> None:
    """The user says that the clock is right."""
    with home.db.write():
        if (latest := readings(home.db).latest) and latest > home.clock():
            future.drop_work_ahead(home.db, home.clock(), home.day_of(home.clock()))
        _save(home.db, Readings(None, None))


def has_leapt(home: Home) -> bool:
    """Whether the clock has only just jumped far ahead, with no diary to bear it out. Nothing is paid for meanwhile."""
    today = home.today()
    settled, latest = readings(home.db)
    leapt = settled is not None and latest is not None and latest - settled > LONGEST_BREAK
    return leapt and not notes.has_diary_between(home.db, today - LONGEST_BREAK, today)
