"""A month's page, from its days, so that a week in two months counts once. A model waits until it has closed."""

from assistant.digest.summaries import Part
from assistant.home import Home

from .scope import Scope


def by_model(home: Home, scope: Scope, part: Part, *, again: bool = False) -> bool:
    return part.spans_days and part.period.end < scope.until
