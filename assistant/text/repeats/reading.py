"""Rules as people say them: how often (每两周, every month), then on which days (周一和周四, on the last Friday)."""

import re
from collections.abc import Callable
from typing import NamedTuple

from assistant.errors import UsageError
from assistant.text.dates.parts import (
    MONTH,
    NO_COUNT,
    NO_NOUN,
    SHORT_WEEKDAY,
    TH,
    WEEKDAY,
    Match,
    month_number,
    weekday_number,
)
from assistant.text.dates.phrases import regex
from assistant.text.dates.plain import Plain
from assistant.text.language import say
from assistant.text.repeats.repeat import AFTER_DONE, Repeat
from assistant.text.repeats.rule import WORKING_DAYS, Rule

_UNITS = {
    "天": ("DAILY", 1), "日": ("DAILY", 1), "周": ("WEEKLY", 1), "月": ("MONTHLY", 1), "季度": ("MONTHLY", 3),
    "半年": ("MONTHLY", 6), "年": ("YEARLY", 1), "day": ("DAILY", 1), "dai": ("DAILY", 1), "week": ("WEEKLY", 1),
    "fortnight": ("WEEKLY", 2), "biweek": ("WEEKLY", 2), "month": ("MONTHLY", 1), "quarter": ("MONTHLY", 3),
    "year": ("YEARLY", 1), "annual": ("YEARLY", 1),
}  # fmt: skip
_NAME = rf"(?:(?:{WEEKDAY})s?|{SHORT_WEEKDAY})"
_UNIT = "(?P<unit>day|week|fortnight|month|quarter|year)"
_WORKING_DAY = "(?:week|work(?:ing)? ?|business )day"
_PART_OF_WEEK = f"(?:{_WORKING_DAY}|weekend)s?"
_AFTER_DONE = (
    r"[ ,(]*(?:(?:每次)?从?(?:完成|做完)(?:[之以]?后|时|之?日)(?:算起|起算|开始算|起|算)?"
    r"|<(?:when|after|from) (?:it is |it's |i'm |i )?(?:done|complet(?:ed|ion)|finish(?:ed|ing)?)>)\)?"
)
# An adjective is no rule: "write the weekly report".
_NO_NOUN = rf"(?:{NO_NOUN}|(?= (?:when|after|before|by|until|\d)))"
_OPENS = "(?:^|(?<=提醒我)|(?<=[在,]))"


def _every(match: Match) -> Rule:
    found = match.groupdict()
    frequency, length = _UNITS[found.get("unit") or "day"]
    count = int(found.get("count") or 1)
    # 隔天 and 每隔一天 leave one out, but people who say 每隔三天 mostly mean every third day.
    return Rule(frequency, length * (2 if found.get("other") and count == 1 else count))


def _on_days(match: Match) -> Rule:
    """The days follow, and say what the frequency is."""
    return Rule("", int(match.groupdict().get("count") or 1 + bool(match.groupdict().get("other"))))


_WEEKLY_ZH = rf"周(?!一起)(?:[一二三四五六日天末]|[1-7](?![点:])){NO_COUNT}"
_HOW_OFTEN: list[tuple[str, Callable[[Match], Rule]]] = [
    (rf"(?:每个?|每?(?P<other>隔)|每(?P<count>\d\d?\d?)个?|(?:每个?)?逢)(?={_WEEKLY_ZH}|工作日)", _on_days),
    (r"每(?:(?P<other>隔)|过)?(?P<count>\d\d?\d?)? ?个?(?P<unit>半年|季度|[天日周月年])", _every),
    (r"每(?=[早晚])|天天", _every),
    (rf"{_OPENS}(?P<other>隔)(?P<count>\d\d?\d?)?个?(?P<unit>[天日周月])", _every),
    (r"(?<![\d第])(?P<count>\d\d?\d?)个?(?P<unit>[天周月年])(?=[1１一]次)", _every),
    (rf"{_OPENS}(?=工作日|周[一二三四五六][到至]周?[二三四五六日天]每天|周[一二三四五六]{{2}})", _on_days),
    (rf"<(?:every|each|once (?:an?|every|per)) ?(?:(?P<other>other) |(?P<count>\d\d?\d?){TH}? ?)?{_UNIT}s?>", _every),
    (r"<(?:every|each)(?= (?:morning|afternoon|evening|night)>)|<nightly>" + _NO_NOUN, _every),
    (rf"<(?:every|each)(?: (?P<other>other))?(?= (?:{_NAME}|{_PART_OF_WEEK}|{MONTH}|last|\d+{TH})>)", _on_days),
    (rf"<(?P<unit>dai|week|fortnight|biweek|month|quarter|year|annual)ly>{_NO_NOUN}", _every),
    (rf"(?:<on |^)(?=(?:{WEEKDAY}|weekday|weekend|workday)s>)", _on_days),
]  # fmt: skip


def _weekdays(rule: Rule, match: Match) -> Rule:
    if re.search("周末|weekend", match[0]):
        days = [5, 6]
    elif re.search("工作日|weekday|work|business", match[0]):
        days = list(range(5))
    else:
        days = [weekday_number(name) for name in regex(rf"<{_NAME}>|[一二三四五六日天1-7１-７]").findall(match["days"])]
        if re.search("[到至~-]| to | thr", match[0]):
            days = [(days[0] + n) % 7 for n in range((days[-1] - days[0]) % 7 + 1)]
    frequency = "WEEKLY" if rule.frequency in ("", "DAILY") and rule.interval == 1 else rule.frequency or "WEEKLY"
    return rule._replace(frequency=frequency, weekdays=(*rule.weekdays, *((day, 0) for day in days)))


def _place(words: str) -> int:
    figure = re.search(r"\d\d?", words)
    return int(figure[0] if figure else 1) * (-1 if re.search("last|最后|倒数|[底末]", words) else 1)


def _nth_weekday(rule: Rule, match: Match) -> Rule:
    places = [_place(words) for words in re.split(",? and |, |[、和]", match["places"])]
    rule = rule._replace(frequency=rule.frequency or "MONTHLY")
    if not match["name"]:
        return rule._replace(weekdays=WORKING_DAYS, positions=tuple(places))
    return rule._replace(weekdays=(*rule.weekdays, *((weekday_number(match["name"]), nth) for nth in places)))


def _days(rule: Rule, match: Match) -> Rule:
    days = [_place(words) for words in re.split("[、,和]", match["days"])]
    return rule._replace(frequency=rule.frequency or "MONTHLY", days=(*rule.days, *days))


def _month(rule: Rule, match: Match) -> Rule:
    return rule._replace(frequency=rule.frequency or "YEARLY", months=(*rule.months, month_number(match["month"])))


_WEEKS, _MONTHS, _YEARS = ("", "DAILY", "WEEKLY"), ("", "MONTHLY", "YEARLY"), ("", "YEARLY")
_LISTED_ZH = (
    rf"(?:(?:[一二三四五六]+|[1-7]+(?![0-9点:])){NO_COUNT})?(?:[日天](?![记报语气]))?(?<!周)"
    rf"(?:[、,和 ](?:[日天](?![记报语气])|[1-7１-７](?![\d点:]){NO_COUNT}))*"
)
_PLACE_EN = rf"(?:\d\d?{TH}(?:[ -](?:to[ -])?last)?|last)"
_PLACES_EN = rf"(?P<places>{_PLACE_EN}(?:(?:,? and |, ){_PLACE_EN})*)"
_PLACES_ZH = r"(?P<places>(?:最后|倒数第|第)\d个?(?:[、和](?:最后|倒数第|第)\d个?)*)"
# Each form says which frequencies it can follow.
_WHICH_DAYS: list[tuple[str, Callable[[Rule, Match], Rule], tuple[str, ...]]] = [
    (rf"{_PLACES_ZH}(?:周(?P<name>[一二三四五六日天])|工作日)", _nth_weekday, _MONTHS),
    (rf"{_PLACES_EN} (?:(?P<name>{_NAME})|{_WORKING_DAY})>", _nth_weekday, _MONTHS),
    (r"周(?P<days>[一二三四五六日天1-7][到至~-]周?[一二三四五六日天1-7１-７])", _weekdays, _WEEKS),
    (rf"周(?!一起)(?P<days>{_LISTED_ZH})", _weekdays, _WEEKS),
    (rf"周末|工作日|<{_PART_OF_WEEK}>", _weekdays, _WEEKS),
    (rf"<(?P<days>{_NAME}(?:(?: ?- ?| to | through | thru ){_NAME})?)>", _weekdays, _WEEKS),
    (r"(?P<month>\d\d?)月份?", _month, _YEARS),
    (rf"<(?P<month>{MONTH})>", _month, _YEARS),
    (r"(?P<days>(?:\d\d?[、,和])*\d\d?(?= ?[号日])|(?:最后|倒数第|第)\d\d?(?=天)) ?[号日天]", _days, _MONTHS),
    (r"月?(?P<days>[底末初])(?![级稿试层])", _days, _MONTHS),
    (rf"<(?:day )?(?P<days>{_PLACE_EN}|\d\d?(?![:.]\d| ?(?:[ap]m>|[一-鿿])))(?: day)?>{_NO_NOUN}", _days, _MONTHS),
]  # fmt: skip
# "The last Friday of every month".
_DAYS_FIRST = rf"<(?:on )?(?:the )?(?P<days>{_PLACE_EN}(?: \w+){{0,5}}?) of (?:every|each) month>"
_GLUE = r"(?:[ ,/&、和及与的]|<(?:on|the|and|in|of)>)*"
_TAIL = r"(?:的?每天| of (?:the|each|every) month>)?(?:[1１一]次)?都?"
_ANY_HALF = "(?:[早晚][上晨]?|[上中下]午| (?:morning|afternoon|evening|night)s?)?"
_FINER = r"小时|分钟|秒|\d[点:]|\d ?[ap]m>|<(?:hour|min|sec|at \d)|[天日]\d+次|(?:times|twice) (?:a day|daily)"
# "Every morning" leaves words that still say when.
_HALVES = {"早": "早上", "晚": "晚上", "night": "at night"}


class _Found(NamedTuple):
    rule: Rule
    start: int
    end: int


def _with_days(rule: Rule, text: str, end: int) -> tuple[Rule, int]:
    while (glue := regex(_GLUE).match(text, end)) is not None:
        for pattern, read, frequencies in _WHICH_DAYS:
            # In 每两周一三五, the 周 of the frequency begins the days too.
            starts = [end - 1] * (text[end - 1 : end] == "周") + [glue.end()]
            match = next(filter(None, (regex(pattern).match(text, start) for start in starts)), None)
            if match and rule.frequency in frequencies:
                rule, end = read(rule, match), match.end()
                break
        else:
            break
    return rule, end


def _find(text: str) -> _Found | None:
    if turned := regex(_DAYS_FIRST).search(text):
        rule, end = _with_days(Rule("MONTHLY"), turned["days"], 0)
        if end == len(turned["days"]):
            return _Found(rule, *turned.span())
    heads = [(match, read) for pattern, read in _HOW_OFTEN if (match := regex(pattern).search(text))]
    for match, read in sorted(heads, key=lambda head: head[0].start()):
        rule, end = _with_days(read(match), text, match.end())
        if rule.frequency:
            tail = regex(_TAIL).match(text, end)
            return _Found(rule, match.start(), tail.end() if tail else end)
    return None


def _checked(rule: Rule, after_done: bool, words: str) -> Repeat:
    rule.check(words)
    return Repeat(str(rule), after_done)


def read_repeat(text: str) -> Repeat:
    """A rule in words, in the Tasks plugin's wording, as an RRULE or in its stored form."""
    words = Plain(text.replace("\ufe0f", "").strip(" \t\n🔁")).text
    if "=" in words:
        line = words.upper()
        return _checked(Rule.parse(line.removesuffix(AFTER_DONE)), line.endswith(AFTER_DONE), text)
    words, after_done = regex(_AFTER_DONE).subn("", words)
    words = regex("^(?:repeats? |重复)|重复$").sub("", words.strip(" ,.。"))
    # Where only a rule can be meant, its "every" may be left out.
    for attempt in (words, f"每{words}", f"every {words}"):
        if (found := _find(attempt)) and not found.start and regex(_ANY_HALF).fullmatch(attempt, found.end):
            return _checked(found.rule, bool(after_done), text)
    if regex(_FINER).search(words):
        raise UsageError(say("repeat_too_fine", text=text))
    if regex(r"[\d一二三四五六]次|<(?:times|twice)>").search(words):
        raise UsageError(say("repeat_which_days", text=text))
    raise UsageError(say("not_a_repeat", text=text))


def split_repeat(text: str) -> tuple[str, Repeat | None]:
    """A task's title and its rule. A time of day stays in the title."""
    plain = Plain(text)
    found = _find(plain.text)
    if not found:
        return text.strip(), None
    rule, start, end = found
    # 整理每天的笔记 says which notes, but 每天的八点 says when.
    if regex(r"'s|的(?![早晚上中下凌傍]|\d+[点:])").match(plain.text, end):
        return text.strip(), None
    start -= len(lead[0]) if (lead := regex("(?:🔁\ufe0f? ?|在|<repeats? )$").search(plain.text, 0, start)) else 0
    end += plain.text.startswith("的", end)
    # 做完后 elsewhere in the title is about something else.
    marks = [mark.span() for mark in regex(_AFTER_DONE).finditer(plain.text)]
    marks = [
        (first, last)
        for first, last in marks
        if first == end or (not plain.text[last:start].strip(" ,") and last <= start)
    ]
    repeat = _checked(rule, bool(marks), plain.as_typed(start, end))
    half = regex(
        r"(?:(?<=每)[早晚]|(?<=[一二三四五六日])晚(?![自会]))(?![上晨间饭餐\d])| (?:morning|afternoon|evening|night)>"
    ).match(plain.text, end)
    if half:
        before, after = plain.around([(start, half.end())])
        name = half[0].strip()
        return f"{before}{_HALVES.get(name, f'in the {name}')}{after}".strip(), repeat
    return plain.without([(start, end), *marks]), repeat
