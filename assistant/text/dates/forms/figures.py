"""Forms that are all digits."""

from assistant.text.dates.forms import readers as read
from assistant.text.dates.parts import A_CUE, A_NEIGHBOUR, HOUR, NO_NOUN, NOTHING, THE_WHOLE_TEXT, Group, where

_START = r"(?<![\d/.:a-z-])"
_END = r"(?![\d/%a-z]|[.:-]\d)"
_MONTH = r"(?P<month>[0-9]\d?)"
_DAY = r"(?P<day>\d\d?)"
_HOUR = rf"(?<![\d:.a-z]){HOUR}"
# "Friday 20" is more likely a date than an hour.
_BARE = rf"(?!(?:1[3-9]|2\d)(?!\d)){HOUR}(?P<minute>(?<=[0-9]{{2}})[0-5]\d)?"

FULL_DATES: list[Group] = [
    where(
        r"\d ?[-/.~到至] ?\d|20",
        (rf"(?<!\d)(?P<year>\d{{4}})[-/.]{_MONTH}[-/.]{_DAY}(?:[日号]|t(?=\d\d:))?(?!(?<=\d)\d)", read.date, NOTHING),
        (rf"{_START}{_MONTH}[-/.]{_DAY}[-/.](?P<year>(?:19|20)\d\d){_END}", read.figures, NOTHING),
        (rf"{_START}{_MONTH}([-/]){_DAY}\2(?P<year>\d\d){_END}", read.figures, A_CUE),
        (r"(?<![\d-])(?P<year>20\d\d)-(?P<month>\d\d)(?![\d-])", read.date, NOTHING),
        (rf"<(?P<year>20\d\d),? {_MONTH},? {_DAY}{_END}", read.date, THE_WHOLE_TEXT),
        (r"<(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)>", read.date, A_CUE),
        # From one hour to another is no single moment.
        (rf"{_START}\d\d?(?::\d\d)? ?[-~到至] ?\d\d?(?::\d\d(?: ?[ap]m>)?|点| ?[ap]m>)", read.unreadable, NOTHING),
    ),
]

SHORT: list[Group] = [
    where(
        r"\d[-/.: ]\d",
        # 3/15 is more often a date than 3/4 is.
        (rf"{_START}{_MONTH}/(?P<day>0\d|1[1-9]|[23]\d){_END}", read.figures, A_NEIGHBOUR),
        (rf"{_START}{_MONTH}(?:[/-]|\.(?=\d+ ?(?:[之以]?前|截止))){_DAY}{_END}", read.figures, A_CUE),
        # 5:30 is a time wherever it stands, but 3:16 may be a verse.
        (rf"{_HOUR}:(?P<minute>\d[05])(?::\d\d)?(?!\d)", read.clock, NOTHING),
        (rf"{_HOUR}:(?P<minute>\d\d)(?::\d\d)?(?!\d)", read.clock, A_NEIGHBOUR),
        (rf"{_HOUR}(?:\.|[ -](?=[０-９]))(?P<minute>\d\d){NO_NOUN}", read.clock, A_CUE),
    ),
]

BARE: list[Group] = [
    where(
        r"\d",
        (rf"(?:(?<=\0)|(?<=\0 )){_BARE}{NO_NOUN}(?! ?[^\0-~])", read.bare_hour, A_NEIGHBOUR),
        (rf"{_START}(?<!to ){_BARE}(?=,? \0|$)", read.bare_hour, THE_WHOLE_TEXT),
    ),
]
