"""How much the user wants planned, and when they rest."""

from dataclasses import dataclass
from datetime import date

from pydantic import BaseModel

from assistant.home import Home
from assistant.periods import DAY
from assistant.planning.brain import brain
from assistant.store import state
from assistant.text.weekdays import weekday_number

STATE = "limits"


class Said(BaseModel):
    """What the user set by a command or in a chat. Each holds until they edit it in the Brain or the settings."""

    tasks_per_day: int | None = None
    brain_said: int | None = None
    rest_days: list[int] | None = None
    settings_said: list[int] = []
    # Each break's first and last day. Past ones stay, since a pace leaves them out.
    breaks: list[tuple[date, date]] = []


def said(home: Home) -> Said:
    return Said.model_validate_json(state.get(home.db, STATE) or "{}")


def save(home: Home, as_json: str) -> None:
    with home.db.write():
        state.put(home.db, STATE, as_json)
        state.touch(home.db, "plans", "record")


def rest_days_in_settings(home: Home) -> list[int]:
    return sorted(set(map(weekday_number, home.settings.plan.rest_days)))


@dataclass(frozen=True)
class Rest:
    weekdays: list[int]
    breaks: list[tuple[date, date]]

    def __contains__(self, day: date) -> bool:
        return day.weekday() in self.weekdays or any(first <= day <= last for first, last in self.breaks)

    def working_days(self, first: date, last: date) -> list[date]:
        return [day for n in range((last - first).days + 1) if (day := first + n * DAY) not in self]

    def after(self, day: date, working_days: int) -> date:
        """The day on which that many more have passed."""
        while working_days > 0:
            day += DAY
            working_days -= day not in self
        return day


def rest(home: Home) -> Rest:
    own, configured = said(home), rest_days_in_settings(home)
    holds = own.rest_days is not None and own.settings_said == configured
    return Rest(own.rest_days or [] if holds else configured, own.breaks)


def tasks_per_day(home: Home) -> int | None:
    own = said(home)
    return own.tasks_per_day if own.tasks_per_day and own.brain_said == brain(home).most_tasks else None
