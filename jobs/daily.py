"""A day's page. Its notes and its chats are summarised apart, by a model only once the day has closed."""

from assistant.digest.summaries import Part
from assistant.home import Home

from .scope import Scope


def by_model(home: Home, scope: Scope, part: Part, *, again: bool = False) -> bool:
    return part.period.end < home.today()
