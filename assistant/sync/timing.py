"""When a change to a note was made: by git history if there is one, else by when it was seen."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cached_property

from assistant.home import Home
from assistant.sync.clock import CLEARLY_AHEAD
from assistant.vault import git
from assistant.vault.files import modified_at


@dataclass(frozen=True)
class Sighting:
    """When a change to one note happened, as far as can be told."""

    day: date
    # The date on the wall: in the small hours, "today's note" is not one made in advance.
    calendar_day: date
    # The day that a line never seen before counts for, by its number; None if it is not a day's work.
    day_of_new: Callable[[int], date | None]


@dataclass
class Timing:
    home: Home
    now: datetime
    stamps: dict[str, str]
    # 0 before the first scan has finished.
    last_scan: float
    last_commit: str
    # Days on which too many notes got new text for it to be someone's writing.
    bulk_days: set[date] = field(default_factory=set)

    @property
    def calendar_day(self) -> date:
        return self._latest.astimezone(self.home.settings.timezone).date()

    @property
    def _latest(self) -> datetime:
        """While the clock is behind, the real time is unknown, so notes and files of the days ahead are believed."""
        set_back = self.home.not_before or self.now.timestamp() < self.last_scan
        return self.now + CLEARLY_AHEAD if set_back else self.now

    def _day_of(self, seconds: float) -> date:
        return self.home.day_of(datetime.fromtimestamp(min(seconds, self._latest.timestamp()), UTC))

    def predates_last_scan(self, path: str) -> bool:
        return modified_at(self.stamps[path]) < self.last_scan

    def seen_on(self, path: str) -> date:
        """The file's own time is believed only if it falls between the last look and this one."""
        believed = self.last_scan and not self.predates_last_scan(path)
        return self._day_of(modified_at(self.stamps[path]) if believed else self.now.timestamp())

    def find_bulk_days(self, paths: Iterable[str], has_new_text: Callable[[str], bool]) -> None:
        days = {path: self.seen_on(path) for path in paths} if self.last_scan else {}
        touched, written = Counter(days.values()), Counter[date]()
        for path, day in days.items():
            # has_new_text parses the note, so it is asked only while the answer matters.
            if written[day] <= git.MOST_NOTES_AT_ONCE < touched[day]:
                written[day] += has_new_text(path)
        self.bulk_days = {day for day, count in written.items() if count > git.MOST_NOTES_AT_ONCE}

    @cached_property
    def commit(self) -> str:
        return git.head(self.home.vault)

    @cached_property
    def _committed(self) -> dict[int, int | None]:
        if self.commit in ("", self.last_commit):
            return {}
        return git.lines_added(self.home.vault, self.last_commit, self.home.settings.vault.folder)

    def sighting(self, path: str, text: str, *, edited: bool) -> Sighting:
        """`edited` is False when text only comes into view, as when an exclusion is lifted."""
        day, lines = self.seen_on(path), text.split("\n")
        uncommitted = day if self.last_scan and edited and day not in self.bulk_days else None

        def day_of_new(number: int) -> date | None:
            if (mark := git.line_mark(lines[number - 1])) not in self._committed:
                return uncommitted
            seconds = self._committed[mark]
            return self._day_of(seconds) if seconds else None

        return Sighting(day, self.calendar_day, day_of_new)
