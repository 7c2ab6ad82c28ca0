"""A week's page, from its closed days. A model summarises the open week at most once a day."""

from assistant.digest.summaries import Part
from assistant.home import Home

from .scope import Scope


def by_model(home: Home, scope: Scope, part: Part, *, again: bool = False) -> bool:
    asked = part.stored.asked if part.stored and not again else None
    # Counted in the pages' own days, which stand still while the user is away.
    asked_today = asked is not None and home.day_of(asked) >= scope.until
    return part.spans_days and not (asked_today and part.period.end >= scope.until)
