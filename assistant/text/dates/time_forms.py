"""The ways to name a time of day, or a length of time from now. An earlier form goes before a later one."""

import re

from assistant.text.dates.parts import (
    A_CUE,
    A_NEIGHBOUR,
    NO_NOUN,
    NOTHING,
    THE_WHOLE_TEXT,
    Form,
    Match,
    Slots,
)

_DAY = 86400
# Seconds, or months where a unit has no fixed length.
_SECONDS = {
    "s": 1, "秒": 1, "m": 60, "分": 60, "刻": 900, "h": 3600, "小": 3600, "钟": 3600, "d": _DAY, "天": _DAY, "日": _DAY,
    "w": 7 * _DAY, "周": 7 * _DAY, "f": 14 * _DAY,
}  # fmt: skip
_MONTHS = {"mo": 1, "月": 1, "y": 12, "yr": 12, "ye": 12, "年": 12}
_AMOUNTS = {"half": 0.5, "半": 0.5, "couple": 2, "俩": 2, "quarter": 0.25}
_HALVES = {
    "凌晨": "small hours", "清晨": "morning", "早": "morning", "晨": "morning", "上午": "morning", "中午": "noon",
    "正午": "noon", "下午": "afternoon", "午后": "afternoon", "傍晚": "dusk", "午夜": "midnight", "半夜": "midnight",
    "晚": "night", "夜": "night", "morning": "morning", "afternoon": "afternoon", "noon": "noon", "midday": "noon",
    "lunch": "noon", "mid": "midnight", "evening": "night", "ni": "night", "eod": "close", "cob": "close", "end": "close",
}  # fmt: skip

_FIGURE = r"\d{1,4}(?:\.\d\d?)?"
_UNIT_EN = "(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|w(?:ee)?k|fortnight|mo(?:nth)?|y(?:ea)?r)s?"
_AMOUNT_EN = rf"(?:{_FIGURE}(?: and a half)? ?|(?:a )?(?:half|couple|quarter of)(?: an?| of)?[ -]|an? )"
_ONE_EN = rf"(?:{_AMOUNT_EN}(?:more )?{_UNIT_EN}|[0-9]{{1,3}}(?:\.\d)? ?[smhdw])(?![a-z])(?: and a half(?! h))?"
_LENGTH_EN = rf"(?P<length>(?:{_ONE_EN}(?:,? (?:and )?)??){{1,3}})"
# 三月 is March and 三个月 three months; 三日前 is a deadline more often than three days ago.
_ONE_ZH = rf"(?:{_FIGURE}|半|俩) ?(?:个?半?(?:小时|钟头|周)|个半?月|(?<=半)月|分钟?|秒钟?|刻钟|天|日(?=[之以]?[后内])|年)半?"
_LENGTH_ZH = rf"(?<![\d第点.])(?P<length>(?:(?!\d{{4}}年){_ONE_ZH}[又０]?){{1,3}})"


def _length(text: str) -> tuple[int, int, int]:
    months = seconds = 0.0
    for match in re.finditer(rf"{_ONE_EN}|{_ONE_ZH}", text):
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


def _offset(match: Match) -> Slots:
    found, (months, days, seconds) = match.groupdict(), _length(re.sub("^(?=day|week)", "1 ", match["length"]))
    way = found.get("way") or ""
    sign = -1 if way.endswith(("前", "ago", "before", "early", "earlier")) else 1
    slots = Slots(offset=(sign * months, sign * days, sign * seconds))
    if way in ("from", "after", "before", "early", "earlier") or (way and match.start("way") < match.start("length")):
        slots["anchored"] = True
    if way.endswith("内") or found.get("within"):
        slots["within"] = True
    return slots


def _clock(match: Match) -> Slots:
    found = match.groupdict()
    hour, minute = int(found["hour"]), int(found.get("minute") or 0)
    minute += 30 * bool(found.get("half")) + 15 * int(found.get("quarters") or 0)
    if amount := found.get("amount"):
        minutes = {"half": 30, "quarter": 15, "１刻": 15}.get(amount) or int(amount)
        minute += -minutes if found["way"] in ("to", "till", "before", "差") else minutes
    if noon := found.get("noon"):
        # There is no 15 am, and the hour that stands for it is refused later.
        hour = hour % 12 + 12 * (noon == "p") if hour <= 12 else hour if noon == "p" else 99
    is_exact = noon or not 0 < hour <= 12 or found["hour"].startswith("0")
    return Slots(clock=(hour, minute), exact=True) if is_exact else Slots(clock=(hour, minute))


def _half(match: Match) -> Slots:
    slots = Slots(half=next(half for word, half in _HALVES.items() if word in match["name"]))
    if match[0].startswith(("this", "ton", "last")):
        slots["days"] = -match[0].startswith("last")
    return slots


def _unreadable(match: Match) -> Slots:
    return Slots(unreadable=True)


_START = r"(?<![\d:.a-z])"
_HOUR = r"(?P<hour>\d\d?)"
_NOON = r"(?P<noon>[ap])\.? ?m(?![a-z])\.?"
_OCLOCK = r"(?: ?o'? ?clock)"
_POINT = rf"(?<![\d第.]){_HOUR} ?(?:点钟?|时(?![间候区]))"
_COUNTED = r"(?![\d个次道题页本篇章人位件条张组块元遍号天])"

# These would otherwise be mistaken for dates.
FIRST: list[Form] = [
    (r"[农阴旧]历(?:[\d正腊]+月初?\d*[日号]?)?|[正腊]月初?\d*|\d+月初\d+(?![\d个点])", _unreadable, NOTHING),
    (r"春节|除夕|元宵节?|清明节?|端午节?|七夕|中秋节?", _unreadable, A_CUE),
    (r"<(?:easter|thanksgiving)>", _unreadable, A_CUE),
    (rf"{_START}[0-9]\d?(?::\d\d)? ?[-~] ?\d\d?(?::\d\d)? ?[ap]m>", _unreadable, NOTHING),
    (r"(?<![\d.-])\d\d?(?::\d\d)?[-~到至]\d\d?(?::\d\d|点)", _unreadable, NOTHING),
    (r"<(?:in )?(?:a few|several|some) (?:minutes|hours|days|weeks|months)>(?: later)?", _unreadable, A_CUE),
]

LENGTHS: list[Form] = [
    (rf"(?<![超不经])再?过{_LENGTH_ZH}(?:[之以]?后)?", _offset, NOTHING),
    (rf"{_LENGTH_ZH}(?:左右)?(?P<way>[之以]?[前后内]|过后)", _offset, NOTHING),
    (rf"(?P<way>提前|(?<=\0)的?前){_LENGTH_ZH}", _offset, A_NEIGHBOUR),
    (rf"<(?:in )?{_LENGTH_EN} (?P<way>from now|later|hence|ago)>", _offset, NOTHING),
    (rf"<(?:in )?{_LENGTH_EN} (?P<way>from|after|before|early|earlier)>", _offset, A_NEIGHBOUR),
    (rf"<(?:in|after|(?P<within>within)) (?:about |around |another |the next )?{_LENGTH_EN}(?:'?s?'? time>)?", _offset, NOTHING),
    (r"<the (?P<length>day|week) (?P<way>after|before)(?= \0)", _offset, A_NEIGHBOUR),
]  # fmt: skip

CLOCKS: list[Form] = [
    (r"(?<=\0)t(?P<hour>\d\d):?(?P<minute>\d\d)(?::\d\d)?", lambda match: _clock(match) | {"exact": True}, NOTHING),
    (rf"(?P<way>差)(?P<amount>１刻|\d\d?)分?钟?{_POINT}", _clock, NOTHING),
    (rf"{_POINT}(?P<way>[差过])(?P<amount>１刻|\d\d?)分?钟?", _clock, NOTHING),
    (rf"{_POINT} ?(?:(?P<half>半)(?!个?小时)钟?|(?P<quarters>\d)刻钟?|(?P<minute>\d\d?(?= ?分(?!钟))|\d\d{_COUNTED}(?!分钟))(?: ?分(?:\d\d?秒)?)?|整(?![理合改]))", _clock, NOTHING),
    # 一点 is mostly "a little", and 三点建议 are three suggestions.
    (r"(?<![\d第早晚快慢多少好])(?P<hour>１)点(?![儿点钟])", _clock, A_NEIGHBOUR),
    (rf"(?!１点(?!钟)){_POINT}(?!建议|意见|要求|原因|想法|心得|儿)", _clock, NOTHING),
    (rf"(?<!from )<(?:a )?(?P<amount>half|quarter|\d\d?(?= min| past)|(?:5|10|20|25|５|１０|２０|２５))(?: min(?:ute)?s?)? (?P<way>past|after|to|till|before) {_HOUR}(?![\d:]){_OCLOCK}?(?: ?{_NOON})?", _clock, NOTHING),
    (rf"{_START}{_HOUR}(?:[:. -]?(?P<minute>\d\d)(?::\d\d)?)?{_OCLOCK}?[ .]?{_NOON}", _clock, NOTHING),
    (rf"{_START}{_HOUR}(?:[:.]?(?P<minute>\d\d))?(?P<noon>[ap])>", _clock, A_CUE),
    (rf"{_START}{_HOUR}(?:[:.]?(?P<minute>\d\d))?(?:{_OCLOCK}|[ -]?ish)>", _clock, NOTHING),
    # 5:30 is a time wherever it stands, but 3:16 may be a verse.
    (rf"{_START}{_HOUR}:(?P<minute>\d[05])(?::\d\d)?(?!\d)", _clock, NOTHING),
    (rf"{_START}{_HOUR}:(?P<minute>\d\d)(?::\d\d)?(?!\d)", _clock, A_NEIGHBOUR),
    (rf"{_START}{_HOUR}(?:\.|[ -](?=[０-９]))(?P<minute>\d\d){NO_NOUN}", _clock, A_CUE),
]  # fmt: skip

HALVES: list[Form] = [
    (r"(?P<name>凌晨|清晨|１?大?早[上晨]|１大?早|[上中正下]午(?!茶)|午后|傍晚|[午半深]夜|晚[上间]|夜[里间晚])", _half, NOTHING),
    (r"(?P<name>(?<=\0)[早晚晨夜](?![饭餐点自会读]|１[点些])|(?<!最)[早晚](?= ?\0))", _half, A_NEIGHBOUR),
    (r"<(?:(?:this|in the|at|last) (?:early |late )?(?P<name>morning|afternoon|evening|night))>", _half, NOTHING),
    (r"<(?:(?:12|１２) ?)?(?P<name>toni(?:ght|te)|noon|midday|mid[ -]?night)>", _half, NOTHING),
    (r"<(?:early |late )?(?P<name>morning|afternoon|evening|night|lunch ?time)>", _half, A_NEIGHBOUR),
    (r"<(?P<name>eod|cob|(?:the )?end of (?:the )?day)>", _half, A_NEIGHBOUR),
]

LAST: list[Form] = [
    (rf"(?:(?<=<at )|(?<=@)|(?<=around )|(?<=about )){_HOUR}(?P<minute>\d\d)?{NO_NOUN}", _clock, A_CUE),
    (rf"(?:(?<=\0)|(?<=\0 )){_HOUR}{NO_NOUN}(?! ?[一-鿿])", _clock, A_NEIGHBOUR),
    (rf"{_START}{_HOUR}(?= \0|$)", _clock, THE_WHOLE_TEXT),
    (_LENGTH_ZH, _offset, THE_WHOLE_TEXT),
    (rf"<{_LENGTH_EN}", _offset, THE_WHOLE_TEXT),
    (r"(?<=\0) ?(?:utc|gmt|[ecmp][sd]t|[ep]t|ces?t|bst|jst)>", _unreadable, A_NEIGHBOUR),
    (r"(?:北京|美国|美[东西]|东京|英国|太平洋)时间", _unreadable, A_NEIGHBOUR),
]
