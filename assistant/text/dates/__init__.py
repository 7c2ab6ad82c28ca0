"""Days and times as people say them, and as we write them.

A text is made `plain`, `forms` find its parts, and `phrases` joins the parts that belong together. `spans` and
`moments` then work out what a phrase means today.
"""

from assistant.text.dates.days import (
    coming_day,
    deadline,
    due_day,
    find_dates,
    goal_day,
    split_deadline,
    without_deadline,
)
from assistant.text.dates.moments import coming_moment
from assistant.text.dates.numbers import NUMBER_WORDS, number
from assistant.text.dates.reminding import split_moment
from assistant.text.dates.writing import long_day, long_moment, short_date, weekday_name

__all__ = [
    "NUMBER_WORDS",
    "coming_day",
    "coming_moment",
    "deadline",
    "due_day",
    "find_dates",
    "goal_day",
    "long_day",
    "long_moment",
    "number",
    "short_date",
    "split_deadline",
    "split_moment",
    "weekday_name",
    "without_deadline",
]
