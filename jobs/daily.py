"""A day's page."""

from assistant.periods import Period

from .work import Work


def build(work: Work, day: Period) -> None:
    """Its notes and its chats are summarised apart, by a model only once the day has closed."""
    has_closed = day.end < work.summaries.today
    for part in work.summaries.parts(day):
        work.extract(part)
        if has_closed:
            work.condense(part)
    work.publish(day)
