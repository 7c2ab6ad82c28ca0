"""English forms. In a plain text "twenty first" is ２１th."""

from assistant.text.dates.forms import readers as read
from assistant.text.dates.forms.lengths import ANY_LENGTH_EN, LENGTH_EN, offset
from assistant.text.dates.parts import (
    A_CUE,
    A_NEIGHBOUR,
    HOUR,
    MONTH,
    NO_NOUN,
    NOTHING,
    SHORT_WEEKDAY,
    TH,
    THE_WHOLE_TEXT,
    WEEKDAY,
    Group,
    where,
)

_THE = "<(?:the )?"
_MONTH = rf"(?P<month>{MONTH})"
_ANY_MONTH = rf"(?<![a-z])(?:{MONTH})(?![a-z])"
_DAY = rf"(?P<day>\d\d?){TH}?"
_NO_CLOCK = r"(?![:.]\d| ?(?:[ap]\.? ?m>|o'? ?clock))"
_YEAR = rf"(?:(?:, ?| of | in |[ /.'-]| ')(?P<year>(?:19|20|２０)\d\d|(?<=')[0-9]\d|(?<=[a-z][/-])[0-9]\d)>{_NO_CLOCK})"
# In "chapter 5 March 20", the day is the 20th.
_NO_DAY = rf"(?![a-z])(?! [0-9]\d?{TH}?>{_NO_CLOCK})"
_WHICH = "(?P<which>last|past|previous|this coming|this|current|next|following|coming|upcoming)"
_STRETCH = "(?P<unit>weekend|week|wk|month|quarter|year)>"
_EDGE = "(?:start|beginning|middle|end|last|１th(?= day))"
_HOUR = rf"(?<![\d:.a-z]){HOUR}"
_MINUTE = r"(?:[:.]?(?P<minute>\d\d))?"
_OCLOCK = "(?: ?o'? ?clock)"
_NOON = r"(?:in the )?(?P<noon>[ap])\.? ?m(?![a-z])\.?"
# "3 to 5" is from three until five, and "10 to 5" is ten minutes before it.
_AMOUNT = r"(?P<amount>half|quarter|\d\d?(?= min| past)|5|10|20|25|５|１０|２０|２５)(?: min(?:ute)?s?)?"
_AFTER_HOUR = rf"(?: ?{_NOON}|{NO_NOUN}|(?= this| tonight))"
_HALF = "(?:early |late )?(?P<name>morning|afternoon|evening|night|lunch ?time)>"

EARLY: list[Group] = [
    where(
        "easter|thanksg",
        (r"<(?:easter|thanksgiving)>", read.unreadable, A_CUE),
    ),
    where(
        _ANY_MONTH,
        (rf"<(?P<year>20\d\d)[-/. ]{_MONTH}[-/. ]{_DAY}>", read.date, NOTHING),
        (rf"(?<![\d/.:-]){_THE}{_DAY}(?: day of | of |[ /.-])?{_MONTH}{_NO_DAY}{_YEAR}?", read.date, NOTHING),
        (rf"<{_MONTH}(?:[.,]? (?:the )?|[/.-])?{_DAY}(?![a-z\d]){_NO_CLOCK}{_YEAR}?", read.date, NOTHING),
        (rf"<{_MONTH}{_YEAR}", read.date, NOTHING),
    ),
    where(
        "day|" + SHORT_WEEKDAY,
        (
            rf"{_THE}(?:(?P<nth>\d){TH}|last) (?P<name>{WEEKDAY})(?= of | in (?:this|next|{MONTH}))",
            read.nth_weekday,
            A_NEIGHBOUR,
        ),
        (rf"{_THE}{_WHICH} (?P<name>{WEEKDAY}|{SHORT_WEEKDAY})>", read.weekday, NOTHING),
        (rf"<(?P<name>{WEEKDAY})>", read.weekday, NOTHING),
        (rf"(?<!the )<(?P<name>{SHORT_WEEKDAY})>(?:\.(?= ?[\d\0]| at))?", read.weekday, A_NEIGHBOUR),
    ),
    where(
        "week|wk|month|quarter|year|eo",
        (rf"{_THE}(?P<which>){_STRETCH} (?P<after_next>after next)>", read.stretch, NOTHING),
        (rf"{_THE}(?!past){_WHICH} {_STRETCH}", read.stretch, NOTHING),
        (rf"{_THE}(?P<edge>{_EDGE})(?: day)? of (?:the )?(?P<which>)(?!weekend){_STRETCH}", read.edge, NOTHING),
        (rf"{_THE}(?P<which>)(?P<unit>weekend)>", read.stretch, A_CUE),
        (r"<(?P<which>)(?P<unit>month|year)[ -]end>", read.end_of, A_CUE),
        (r"<eo(?P<which>)(?P<unit>[wmqy])>", read.end_of, A_CUE),
    ),
    where(
        "start|begin|mid|end of|last|day of|early|late",
        (
            rf"{_THE}(?P<edge>{_EDGE}(?=(?: day)? of)|early|mid|late)(?: day)?(?: of)?[ -](?=\0|20\d\d|{MONTH})",
            read.edge,
            A_NEIGHBOUR,
        ),
    ),
    where(
        _ANY_MONTH,
        (rf"<(?:in|during|of|since|(?P<which>last|next)) {_MONTH}>", read.date, NOTHING),
        (rf"<(?:this (?!may))?{_MONTH}>", read.date, A_NEIGHBOUR),
    ),
    where(
        "20",
        (r"(?:<in |(?<=\0))(?P<year>20\d\d)>", read.date, NOTHING),
    ),
    where(
        "day|tdy|tom|tm",
        (rf"{_THE}(?P<name>day before yesterday|day after (?:tomm?orr?ow|tmrw?))>", read.near, NOTHING),
        (r"<(?P<name>yesterday|today|tdy|tomm?orr?ow|tmrw?|tmw|tomoz?)>", read.near, NOTHING),
    ),
    where(
        "new year|mas>",
        (r"<new year'?s eve>", read.holiday(12, 31), A_CUE),
        (r"<new year(?:'?s)?(?: day)?>", read.holiday(1, 1), A_CUE),
        (r"<(?:christ|x)mas eve>", read.holiday(12, 24), A_CUE),
        (r"<(?:christ|x)mas(?: day)?>", read.holiday(12, 25), A_CUE),
    ),
    where(
        r"(?:past|after|to|till|before) \d",
        # Hours go before lengths, so that "10 minutes after 5" is a time of day.
        (
            rf"(?<!from )<(?:a )?{_AMOUNT} (?P<way>past|after|to|till|before) {HOUR}(?![\d:]){_OCLOCK}?{_AFTER_HOUR}",
            read.clock,
            NOTHING,
        ),
    ),
    where(
        r"\d[ .-]?(?:[ap]|o'? ?c|ish|in the)|half \d",
        (rf"{_HOUR}(?:[:. -]?(?P<minute>\d\d)(?::\d\d)?)?{_OCLOCK}?[ .]?{_NOON}", read.clock, NOTHING),
        (rf"{_HOUR}{_MINUTE}(?P<noon>[ap])>", read.clock, A_CUE),
        (rf"{_HOUR}{_MINUTE}(?:{_OCLOCK}|[ -]?ish)>", read.clock, NOTHING),
        (rf"<(?P<half>half) {HOUR}{NO_NOUN}", read.clock, A_CUE),
    ),
    where(
        "noon|mid",
        (r"<(?:(?:12|１２) ?)?(?:noon(?:ish)?|mid[ -]?(?:day|night))>", read.twelve, NOTHING),
    ),
    where(
        ANY_LENGTH_EN,
        (rf"<(?:in )?{LENGTH_EN} (?P<way>from now|later|hence|ago)>", offset, NOTHING),
        (rf"<(?:in )?{LENGTH_EN} (?P<way>from|after|before|early|earlier)>", offset, A_NEIGHBOUR),
        (
            rf"<(?:in|after|(?P<within>within)) (?:about |around |another |the next )?{LENGTH_EN}(?:'?s?'? time>)?",
            offset,
            NOTHING,
        ),
    ),
    where(
        "the (?:day|week) ",
        (r"<the (?P<unit>day|week) (?P<way>after|before)(?= \0)", offset, A_NEIGHBOUR),
    ),
]

LATE: list[Group] = [
    where(
        "morning|noon|evening|night|nite|lunch|eod|cob|end of",
        (rf"<(?:this|in the|at|last) {_HALF}", read.half, NOTHING),
        (r"<(?P<name>toni(?:ght|te))>", read.half, NOTHING),
        (rf"<{_HALF}", read.half, A_NEIGHBOUR),
        (r"<(?P<name>eod|cob|(?:the )?end of (?:the )?day)>", read.half, A_NEIGHBOUR),
    ),
    where(
        r"\0 ?[a-z]{1,3}[tc]>",
        (r"(?<=\0) ?(?:utc|gmt|[ecmp][sd]t|[ep]t|ces?t|bst|jst)>", read.unreadable, A_NEIGHBOUR),
    ),
    where(
        rf"\d{TH}",
        # These look at what follows them, so the rest has to be taken first.
        (rf"{_THE}(?P<day>\d\d?){TH}(?: day)? of the month>", read.date, NOTHING),
        (rf"{_THE}(?P<day>[0-9]\d?){TH}(?: day(?= of \0))?{NO_NOUN}(?! of [^\0])", read.date, A_NEIGHBOUR),
        (rf"{_THE}(?P<day>\d\d?){TH}(?: day(?= of \0))?{NO_NOUN}(?! of [^\0])", read.date, A_CUE),
    ),
    where(
        r"(?:at|@|around|on|the|\0) ?\d",
        (rf"(?:(?<=<at )|(?<=@)|(?<=@ )|(?<=around )){HOUR}(?P<minute>\d\d)?{NO_NOUN}", read.bare_hour, A_CUE),
        (rf"(?:(?<=^at )|(?<=remind me at )){HOUR}(?= [a-z])", read.bare_hour, A_CUE),
        (r"(?<=\0 )(?P<day>[0-9]\d?)(?= at \0)", read.date, A_NEIGHBOUR),
        (rf"<on (?:the )?(?P<day>[0-9]\d?){NO_NOUN}", read.date, THE_WHOLE_TEXT),
    ),
    where(
        ANY_LENGTH_EN,
        (rf"<{LENGTH_EN}", offset, THE_WHOLE_TEXT),
    ),
]
