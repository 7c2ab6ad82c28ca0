"""Lengths of time: an hour and a half, 两周."""

import re

from assistant.text.dates.parts import Match, Slots

_DAY = 86400
# Seconds, or months where a unit has no fixed length.
_SECONDS = {
    "s": 1, "秒": 1, "m": 60, "分": 60, "刻": 900, "h": 3600, "小": 3600, "钟": 3600, "d": _DAY, "天": _DAY, "日": _DAY,
    "w": 7 * _DAY, "周": 7 * _DAY, "f": 14 * _DAY,
}  # fmt: skip
_MONTHS = {"mo": 1, "月": 1, "y": 12, "yr": 12, "ye": 12, "年": 12}
_AMOUNTS = {"half": 0.5, "半": 0.5, "couple": 2, "俩": 2, "quarter": 0.25}

_FIGURE = r"\d{1,4}(?:\.\d\d?)?"
_UNIT_EN = "(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|w(?:ee)?k|fortnight|mo(?:nth)?|y(?:ea)?r)s?"
_AMOUNT_EN = rf"(?:{_FIGURE}(?: and a half)? ?|(?:a )?(?:half|couple|quarter of)(?: an?| of)?[ -]|an? )"
_ONE_EN = rf"(?:{_AMOUNT_EN}(?:more )?{_UNIT_EN}|[0-9]{{1,3}}(?:\.\d)? ?[smhdw])(?![a-z])(?: and a half(?! h))?"
LENGTH_EN = rf"(?P<length>(?![ ,])(?:(?:,? (?:and )?)?{_ONE_EN}){{1,3}})"
# 三月 is March and 三个月 three months; 三日前 is a deadline more often than three days ago.
_ONE_ZH = (
    rf"(?:{_FIGURE}|半|俩) ?(?:个?半?(?:小时|钟头|周)|个半?月|(?<=半)月|分钟?|秒钟?|刻钟|天|日(?![之以]?前)|年)半?"
)
LENGTH_ZH = rf"(?<![\d第点.])(?P<length>(?:(?!\d{{4}}年){_ONE_ZH}[又０]?){{1,3}})"
ANY_LENGTH_EN = (
    r"(?:\d ?|(?:\ban?|half|couple|of|more)[ -])(?:sec|min|hour|hr|day|week|wk|fortn|mo|year|yr|[smhdw](?![a-z]))"
)
ANY_LENGTH_ZH = r"(?:\d|半|俩) ?个?(?:小时|钟头|周|月|分|秒|刻|天|日|年)"


def _length(text: str) -> tuple[int, int, int]:
    months = seconds = 0.0
    for match in re.finditer(_ONE_EN if re.search("[a-z]", text) else _ONE_ZH, text):
        figure, words = re.match(_FIGURE, match[0]), re.findall("[a-z]+|[^\\d .个]", match[0])
        amount = float(figure[0]) if figure else next((_AMOUNTS[word] for word in words[:2] if word in _AMOUNTS), 1)
        amount += 0.5 * (amount >= 1 and ("half" in words or "半" in words))
        unit = next(word for word in words if word not in (*_AMOUNTS, "a", "an", "and", "of", "more"))
        if unit[:2] in _MONTHS:
            months += amount * _MONTHS[unit[:2]]
        else:
            seconds += amount * _SECONDS[unit[0]]
    # Days follow the calendar, but 48 hours are 48 hours, and so are a day and a half.
    is_whole_days = not seconds % _DAY and not re.search(r"(?<![a-z])h(?!alf)|时|钟|min", text)
    days = round(months % 1 * 30) + (int(seconds // _DAY) if is_whole_days else 0)
    return int(months), days, 0 if is_whole_days else round(seconds)


def offset(match: Match) -> Slots:
    found = match.groupdict()
    months, days, seconds = _length(found.get("length") or f"1 {found['unit']}")
    way = found.get("way") or ""
    sign = -1 if way.endswith(("前", "ago", "before", "early", "earlier")) else 1
    slots = Slots(offset=(sign * months, sign * days, sign * seconds))
    if way in ("from", "after", "before", "early", "earlier") or (way and match[0].startswith(way)):
        slots["anchored"] = True
    if way.endswith("内") or found.get("within"):
        slots["within"] = True
    return slots
