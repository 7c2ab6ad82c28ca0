"""A month's page."""

from assistant.periods import Period

from .work import Work


def build(work: Work, month: Period) -> None:
    """It is made from its days, so that a week in two months counts once. A model waits until it has closed."""
    part = work.summaries.part(month, "month")
    work.extract(part)
    has_closed = month.end < work.scope.until
    if part.spans_days and has_closed:
        work.condense(part)
    work.publish(month)
