"""What the grammar is made of: a form finds a part, and a part fills some slots."""

import re
from collections.abc import Callable
from typing import TypedDict

from assistant.text.language import word_list


class Slots(TypedDict, total=False):
    year: int
    month: int
    day: int
    # Counted from the present one: next month is `months=1`, and yesterday is `days=-1`.
    years: int
    quarters: int
    months: int
    weeks: int
    days: int
    # Monday is 0.
    weekday: int
    # Which weekday or month: "last", "this" or "next" one, or the second Friday of a month.
    which: str
    nth: int
    weekend: bool
    # "start", "early", "middle", "mid", "late" or "end" of a stretch.
    edge: str
    # Months, days and seconds. It is counted from now, unless it is `anchored` to the rest of its phrase.
    offset: tuple[int, int, int]
    anchored: bool
    within: bool
    # The hour and the minute. Hours below 13 could be of either half of the day, unless the clock is `exact`.
    clock: tuple[int, int]
    exact: bool
    half: str
    # Something that changes the meaning and that we cannot work out, such as a lunar date or a time zone.
    unreadable: bool


# What a part needs around it before we believe it: "3/4" is mostly a fraction, and "sun" mostly the sun.
NOTHING, A_NEIGHBOUR, A_CUE, THE_WHOLE_TEXT = range(4)
TIME_SLOTS = frozenset({"clock", "exact", "half"})
# Stands for each character of a part that an earlier form has taken.
TAKEN = "\0"

Match = re.Match[str]
Reader = Callable[[Match], Slots | None]
Form = tuple[str, Reader, int]
Group = tuple[str, tuple[Form, ...]]

MONTHS = [name.lower() for name in word_list("months", "en")]
WEEKDAYS = [name.lower() for name in word_list("weekdays", "en")]
MONTH = "|".join([*MONTHS, "sept", *(name[:3] for name in MONTHS)])
WEEKDAY = "|".join(WEEKDAYS)
SHORT_WEEKDAY = "mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun"
TH = "(?:st|nd|rd|th)"
# A bare number is a day or an hour only where no noun follows it: "the 3rd floor", "at 5 examples".
NO_NOUN = (
    r"(?= ?(?:$|[^a-z\d '%/:.-]|[:.](?!\d))"
    r"| (?:-|(?:at|on|in|of|to|for|and|about|around|that|this|tonight|with|please|remind)>))"
)
# After these, the 三 of 每周三次 is a count and not Wednesday.
NO_COUNT = "(?![次篇遍]|个(?!人)|小时|分钟|公里|道题|本书)"
# The 前 of 前端 does not mean "before".
BEFORE_ZH = "[之以]?前(?![端台往后])"
HOUR = r"(?P<hour>\d\d?)"


def where(hint: str, *forms: Form) -> Group:
    """Forms that are compiled and tried only where a cheap hint is found. None of them may match without it."""
    return hint, forms


def compiled(pattern: str) -> re.Pattern[str]:
    r"""`<` and `>` are the ends of an English word. `\b` will not do, since Chinese characters count as letters."""
    pattern = re.sub(r"(?<!\(\?)(?<!\(\?P)<", "(?<![a-z0-9])", pattern)
    return re.compile(re.sub(r"(\?P<\w+>)|>", lambda match: match[1] or "(?![a-z0-9])", pattern))


def month_number(name: str) -> int:
    return int(name) if name.isdecimal() else [month[:3] for month in MONTHS].index(name[:3]) + 1


def weekday_number(name: str) -> int:
    if name.isdecimal():
        return int(name) - 1
    return [day[:3] for day in WEEKDAYS].index(name[:3]) if name.isascii() else min("一二三四五六日天".index(name), 6)
