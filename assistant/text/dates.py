"""Dates as people say them, and as we write them."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from assistant.errors import UsageError
from assistant.text.language import cue, say_in, word_list
from assistant.text.terms import fold

Span = tuple[date, date]
_DAY = timedelta(days=1)
_MONTHS = [name.lower() for name in word_list("months", "en")]
_WEEKDAYS = [name.lower() for name in word_list("weekdays", "en")]
_MONTH = "|".join([*_MONTHS, "sept", *(name[:3] for name in _MONTHS)])
_NUMBER = r"\d{1,2}|[一二两三四五六七八九十]{1,3}"
_SMALL = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER_WORDS = re.compile(rf"[一二两三四五六七八九十]{{1,3}}|\b(?:{'|'.join(_SMALL)})\b")
_NEAR = {
    "大前天": -3, "前天": -2, "day before yesterday": -2, "昨天": -1, "昨日": -1, "昨晚": -1, "yesterday": -1,
    "last night": -1, "今天": 0, "今日": 0, "今晚": 0, "today": 0, "tonight": 0, "明天": 1, "明日": 1, "明晚": 1,
    "day after tomorrow": 2, "tomorrow": 1, "大后天": 3, "后天": 2,
}  # fmt: skip
_SHIFT = {"上上": -2, "上": -1, "last": -1, "这": 0, "本": 0, "this": 0, "下": 1, "next": 1, "下下": 2}
_MAY_BE_DEADLINE = re.compile(r"前|截[止至]|到期|期限|\b(?:by|due|before|deadline|ddl)", re.I)
_YEARS = {"前年": -2, "去年": -1, "今年": 0, "明年": 1}


def number(text: str) -> int:
    """A number below 100, in digits or in words."""
    if text.isdecimal():
        return int(text)
    if text.lower() in _SMALL:
        return _SMALL.index(text.lower())
    digits = {char: value for value, char in enumerate("零一二三四五六七八九")} | {"两": 2}
    tens, ten, ones = text.rpartition("十")
    return (digits.get(tens, 1) * 10 if ten else 0) + digits.get(ones, 0)


def _month(year: int, month: int) -> Span:
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    return date(year, month, 1), date(year + month // 12, month % 12 + 1, 1) - _DAY


def _calendar(match: re.Match[str], today: date, ahead: bool) -> Span:
    parts = match.groupdict()
    name = parts["month"]
    month = next((n for n, full in enumerate(_MONTHS, 1) if full.startswith(name)), 0) or number(name)

    def in_year(year: int) -> Span:
        day = date(year, month, number(parts.get("day") or "1"))
        return (day, day) if parts.get("day") else _month(year, month)

    if year := parts.get("year"):
        return in_year(today.year + _YEARS[year] if year in _YEARS else int(year[:4]))
    start, end = in_year(today.year)
    return in_year(today.year + (end < today if ahead else -(start > today)))


def _weekday(match: re.Match[str], today: date, ahead: bool) -> Span:
    name, shift = match["day"], match["shift"]
    names = word_list("weekdays", "zh")
    index = 6 if name == "天" else names.index(name) if name in names else _WEEKDAYS.index(name)
    offset = index - today.weekday()
    if shift == "last":
        offset = -(-offset % 7 or 7)
    elif shift:
        offset += 7 * _SHIFT[shift]
    else:
        offset = (offset % 7 or 7) if ahead else -(-offset % 7)
    return today + offset * _DAY, today + offset * _DAY


def _shifted(match: re.Match[str], today: date, ahead: bool) -> Span:
    shift = _SHIFT[match["shift"] or "this"]
    if match["unit"] in ("月", "month"):
        return _month(today.year, today.month + shift)
    monday = today + (7 * shift - today.weekday()) * _DAY
    return monday + (5 if match["unit"] in ("周末", "weekend") else 0) * _DAY, monday + 6 * _DAY


def _counted(match: re.Match[str], today: date, ahead: bool) -> Span:
    days = number(match["count"]) * (1 if match["unit"] in ("天", "day") else 7)
    day = today + (-days if match["way"] in ("前", " ago") else days) * _DAY
    return day, day


def _near(match: re.Match[str], today: date, ahead: bool) -> Span:
    return today + _NEAR[match[0]] * _DAY, today + _NEAR[match[0]] * _DAY


def _year(match: re.Match[str], today: date, ahead: bool) -> Span:
    year = today.year + _YEARS[match["year"]] if match["year"] in _YEARS else int(match["year"])
    return date(year, 1, 1), date(year, 12, 31)


_YEAR_ZH = r"(?P<year>\d{4} ?年|[前去今明]年)? ?"
_YEAR_EN = r"(?:,? (?P<year>\d{4}))"
_DAY_EN = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_FORMS: list[tuple[str, Callable[[re.Match[str], date, bool], Span]]] = [
    (r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)", _calendar),
    (rf"{_YEAR_ZH}(?P<month>{_NUMBER}) ?月份?(?: ?(?P<day>{_NUMBER}) ?[日号])?", _calendar),
    (rf"\b{_DAY_EN} (?:of )?(?P<month>{_MONTH})\b{_YEAR_EN}?", _calendar),
    (rf"\b(?P<month>{_MONTH})\.? {_DAY_EN}\b{_YEAR_EN}?", _calendar),
    (rf"\b(?P<month>{_MONTH}){_YEAR_EN}\b", _calendar),
    (rf"\b(?:in|during|of|last|since|early|late|mid)[ -](?P<month>{_MONTH})\b", _calendar),
    (r"(?<![\d-])(?P<year>20\d\d)-(?P<month>\d\d)(?![\d-])", _calendar),
    (r"(?P<shift>上上|下下|[上下这本])?个?(?<!每)(?:周|星期|礼拜)(?P<day>[一二三四五六日天])", _weekday),
    (rf"\b(?:(?P<shift>last|this|next) )?(?P<day>{'|'.join(_WEEKDAYS)})\b", _weekday),
    (r"(?P<shift>上上|下下|[上下这本]|(?=周末))个?(?P<unit>周末|周|星期|礼拜|月)", _shifted),
    (r"\b(?P<shift>last|this|next) (?P<unit>weekend|week|month)\b", _shifted),
    (rf"(?P<count>{_NUMBER}) ?(?P<unit>天|周)[之以]?(?P<way>[前后])", _counted),
    (rf"\b(?P<count>\d\d?|{'|'.join(_SMALL)}) (?P<unit>day|week)s?(?P<way> ago)", _counted),
    (rf"\b(?P<way>in) (?P<count>\d\d?|{'|'.join(_SMALL)}) (?P<unit>day|week)s?\b", _counted),
    ("|".join(_NEAR), _near),
    (r"(?:\bin |(?=\d{4}年|[前去今]年))(?P<year>20\d\d|[前去今]年)年?", _year),
]


def find_dates(text: str, today: date, *, ahead: bool = False, blank: str = " ") -> tuple[list[Span], str]:
    """The stretches of days a text names, and the text without them. `ahead` reads "Friday" as the next one."""
    spans, rest = [], fold(text)
    for form, read in _FORMS:
        for match in re.finditer(form, rest, re.A):
            try:
                spans.append(read(match, today, ahead))
            except (ValueError, OverflowError):
                continue
        rest = re.sub(form, blank, rest, flags=re.A)
    return spans, rest


def deadline(text: str, written: date, *, known: bool) -> date | None:
    """The day in "by Friday" or "12月26日前". Unless it is `known` when that was written, it needs its year."""
    if not _MAY_BE_DEADLINE.search(text) or not ((has_year := re.search(r"20\d\d", text)) or known):
        return None
    spans, rest = find_dates(text, written, ahead=True, blank="\0")
    if len(spans) != 1 or not cue("deadline").search(rest):
        return None
    # A day that has just passed is not meant as next year's.
    return spans[0][1] if has_year or 0 <= (spans[0][1] - written).days < 300 else None


def coming_day(text: str, today: date) -> date:
    spans, rest = find_dates(text, today, ahead=True)
    if len(spans) != 1 or re.search(r"\d", rest):
        raise UsageError(f"{text!r} is not a day. Use 2026-03-31, tomorrow, friday or 周五.")
    start, end = spans[0]
    if end < today:
        raise UsageError(f"{end} is in the past. Name today or a later day.")
    return max(start, today)


def short_date(language: str, day: date) -> str:
    name = word_list("months", language)[day.month - 1]
    return say_in(language, "date", month=day.month, month_name=name, day=day.day)


def weekday_name(language: str, day: date) -> str:
    return say_in(language, "weekday", name=word_list("weekdays", language)[day.weekday()])
