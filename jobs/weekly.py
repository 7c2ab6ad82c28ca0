"""A week's page."""

from assistant.periods import Period

from .work import Work


def build(work: Work, week: Period) -> None:
    """It is made from its closed days. While it is open, a model summarises it at most once a day."""
    part = work.summaries.part(week, "week")
    work.extract(part)
    has_closed = week.end < work.scope.until
    if part.spans_days and (has_closed or not work.asked_today(part)):
        work.condense(part)
    work.publish(week)
