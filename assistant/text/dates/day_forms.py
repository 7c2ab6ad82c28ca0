"""The ways to name a day, a week, a month or a year. An earlier form takes its words before a later one sees them."""

from assistant.text.dates.parts import (
    A_CUE,
    A_NEIGHBOUR,
    MONTH,
    NO_NOUN,
    NOTHING,
    SHORT_WEEKDAY,
    TH,
    WEEKDAY,
    Form,
    Match,
    Reader,
    Slots,
    month_number,
    weekday_number,
)

_NEAR = {
    "大前天": -3, "前天": -2, "昨天": -1, "昨日": -1, "今天": 0, "今日": 0, "今儿": 0, "明天": 1, "明日": 1, "明儿": 1,
    "后天": 2, "后日": 2, "大后天": 3, "大大后天": 4, "昨": -1, "今": 0, "明": 1,
    "day before yesterday": -2, "yesterday": -1, "today": 0, "tdy": 0,
}  # fmt: skip
_SHIFT = {"前": -2, "去": -1, "明": 1, "来": 1, "次": 1, "后": 2, "last": -1, "previous": -1, "next": 1, "following": 1}
_EDGES = {
    "初": "early", "头": "early", "上旬": "early", "中": "middle", "中旬": "mid", "下旬": "late", "底": "end", "末": "end",
    "尾": "end", "最后": "end", "第": "start", "beginning": "start", "first": "start", "last": "end",
}  # fmt: skip
_HOLIDAYS = {
    "元旦": (1, 1), "情人节": (2, 14), "劳动节": (5, 1), "国庆": (10, 1), "平安夜": (12, 24), "圣诞": (12, 25),
    "new year'?s eve": (12, 31), "new year(?:'?s)?": (1, 1), "valentine'?s": (2, 14), "halloween": (10, 31),
    "(?:christ|x)mas eve": (12, 24), "(?:christ|x)mas": (12, 25),
}  # fmt: skip


def _shift(word: str | None) -> int:
    word = word or ""
    return _SHIFT.get(word.split(" ")[-1], word.count("下") - word.count("上"))


def _date(match: Match) -> Slots:
    found, slots = match.groupdict(), Slots()
    if year := found.get("year"):
        slots["year"] = int(year) + 2000 * (len(year) == 2)
    if month := found.get("month"):
        slots["month"] = month_number(month)
    if day := found.get("day"):
        slots["day"] = int(day)
    if found.get("which"):
        slots["which"] = found["which"]
    return slots


def _figures(match: Match) -> Slots | None:
    """The month comes first, unless it cannot be one."""
    slots = _date(match)
    if slots["month"] > 12 >= slots["day"]:
        slots["month"], slots["day"] = slots["day"], slots["month"]
    return slots if "year" in slots or (0 < slots["month"] <= 12 and 0 < slots["day"] <= 31) else None


def _weekday(match: Match) -> Slots:
    slots, which = Slots(weekday=weekday_number(match["name"])), match.groupdict().get("which")
    if which and (which == "next" or not which.isascii()):
        slots["weeks"] = _shift(which)
    elif which:
        slots["which"] = {"last": "last", "past": "last", "this": "this"}.get(which, "next")
    return slots


def _nth_weekday(match: Match) -> Slots:
    return Slots(weekday=weekday_number(match["name"]), nth=int(match["nth"] or -1))


def _stretch(match: Match) -> Slots:
    unit, shift = match["unit"], 2 if match.groupdict().get("after_next") else _shift(match["which"])
    if unit in ("周末", "weekend"):
        return Slots(weeks=shift, weekend=True) if match["which"] or shift else Slots(weekend=True)
    if unit in ("周", "week", "wk", "w"):
        return Slots(weeks=shift)
    if unit in ("季度", "quarter", "q"):
        return Slots(quarters=shift)
    return Slots(months=shift) if unit in ("月", "month", "m") else Slots(years=shift)


def _edge(match: Match) -> Slots:
    slots, unit = Slots(edge=_EDGES.get(match["edge"], match["edge"])), match.groupdict().get("unit")
    return slots | _stretch(match) if unit else slots


def _near(match: Match) -> Slots:
    name = match["name"]
    return Slots(days=_NEAR.get(name, 1 + name.startswith("day after")))


def _holiday(month: int, day: int) -> Reader:
    return lambda _: Slots(month=month, day=day)


# The 下 of 看一下 and the 上 of 晚上 point to no other week.
_WHICH_ZH = "(?P<which>(?<![早晚马线网])上+|(?<!１)下+|这|(?<![版基日书])本)１?个?"
_WHICH_EN = "(?:the )?(?P<which>last|previous|this coming|this|current|next|following)"
_DAY = rf"(?P<day>\d\d?){TH}?"
_NO_CLOCK = r"(?![:.]\d| ?(?:[ap]\.? ?m>|o'? ?clock|点))"
_YEAR = rf"(?:(?:, ?| of | in |[ /.-])(?P<year>(?:19|20|１９|２０)\d\d)>{_NO_CLOCK})"
_NAME = rf"(?P<month>{MONTH})"
_START = r"(?<![\d/.:a-z-])"
_END = r"(?![\d/%a-z]|[.:-]\d)"
_NO_THING = "(?![楼线房门馆院床位机厅口车桌球选电游])"

DATES: list[Form] = [
    (r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)", _date, NOTHING),
    (r"(?<!\d)(?P<year>\d{4}) ?年 ?(?:(?P<month>\d\d?) ?月份?(?: ?(?P<day>\d\d?) ?[日号])?)?", _date, NOTHING),
    (r"(?<!\d)(?P<year>[2-4２-４]\d)年(?=\d\d?月)", _date, NOTHING),
    (r"(?<!\d)(?P<month>\d\d?) ?[月/.] ?(?P<day>\d\d?) ?[日号]", _date, NOTHING),
    (r"(?<!\d)(?P<month>\d\d?) ?月份?(?:(?P<day>[0-9]{1,2}|\d\d?)(?![\d点时:个次天本篇章道分]))?", _date, NOTHING),
    (rf"{_START}(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>(?:19|20)\d\d){_END}", _figures, NOTHING),
    (rf"{_START}(?P<month>[0-9]\d?)([-/])(?P<day>\d\d?)\2(?P<year>\d\d){_END}", _figures, A_CUE),
    (rf"<(?P<year>20\d\d)[-/. ]{_NAME}[-/. ]{_DAY}>", _date, NOTHING),
    # In "chapter 5 March 20", the day is the 20th.
    (rf"{_START}(?:the )?{_DAY}(?: day of | of |[ /.-])?{_NAME}(?![a-z])(?! \d\d?{TH}?>{_NO_CLOCK}){_YEAR}?", _date, NOTHING),
    (rf"<{_NAME}(?:[.,]? (?:the )?|[/.-])?{_DAY}(?![a-z\d]){_NO_CLOCK}{_YEAR}?", _date, NOTHING),
    (rf"<{_NAME}{_YEAR}", _date, NOTHING),
    (r"(?<![\d-])(?P<year>20\d\d)-(?P<month>\d\d)(?![\d-])", _date, NOTHING),
    (r"<(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)>", _date, A_CUE),
    (rf"{_START}(?P<month>[0-9]\d?)/(?P<day>0\d|1[1-9]|[23]\d){_END}", _figures, A_NEIGHBOUR),
    (rf"{_START}(?P<month>[0-9]\d?)/(?P<day>\d\d?){_END}", _figures, A_CUE),
    (rf"{_START}(?P<month>[0-9]\d?)(?:-|\.(?=\d+ ?(?:之?前|以前|截止)))(?P<day>\d\d?){_END}(?! ?[ap]m|点)", _figures, A_CUE),
]  # fmt: skip

NAMES: list[Form] = [
    (r"(?:第(?P<nth>\d)|最后１)个周(?P<name>[一二三四五六日天])", _nth_weekday, A_NEIGHBOUR),
    (rf"<(?:the )?(?:(?P<nth>\d){TH}|last) (?P<name>{WEEKDAY})(?= (?:of|in) (?:the |next |this |\0|{MONTH}))", _nth_weekday, A_NEIGHBOUR),
    # 下周一起吃饭 and 这周天气 name no day.
    (rf"{_WHICH_ZH}周(?!一[起直定些样]|天[气天]|日[记报程志])(?P<name>[一二三四五六日天]|[1-7](?![\d点:月号]))(?!次)", _weekday, NOTHING),
    (rf"{_WHICH_ZH}(?P<unit>周末|周|月|季度)", _stretch, NOTHING),
    (r"(?<![每０-９])周(?P<name>[一二三四五六日天]|[1-7](?![\d点:月号]))(?!次)", _weekday, NOTHING),
    (r"(?<!每)(?P<which>)(?P<unit>周末)", _stretch, NOTHING),
    (r"(?<![以之目提过])(?P<which>[前去今明后本来]|下１?)(?P<unit>年)", _stretch, NOTHING),
    (r"(?P<which>次)(?P<unit>月)", _stretch, NOTHING),
    (r"(?<=\0)的?(?P<edge>[上中下]旬|[初底末尾]|中(?![午心文])|(?:最后|第)(?=１天))(?:１天)?(?![稿试级层])", _edge, A_NEIGHBOUR),
    (r"(?<![每\d])(?P<which>)(?P<unit>[月年]|季度)(?P<edge>[初底末尾中])", _edge, NOTHING),
    (r"(?<![以之目提然最今])(?P<name>大*[前后]天|[今明昨][天日儿]|后日|[今明昨](?=[早晚晨夜]))", _near, NOTHING),
    (rf"<(?:(?:the )?(?P<which>last|past|this coming|this|next|coming|upcoming) )?(?P<name>{WEEKDAY})>", _weekday, NOTHING),
    (rf"<(?:the )?(?P<which>last|this coming|this|next|coming) (?P<name>{SHORT_WEEKDAY})>", _weekday, NOTHING),
    (rf"(?<!the )<(?P<name>{SHORT_WEEKDAY})>(?:\.(?= ?[\d\0]| at))?", _weekday, A_NEIGHBOUR),
    (r"<(?:the )?(?P<which>)(?P<unit>weekend|week|month|year) (?P<after_next>after next)>", _stretch, NOTHING),
    (rf"<{_WHICH_EN} (?P<unit>weekend|week|wk|month|quarter|year)>", _stretch, NOTHING),
    (r"<(?:the )?(?P<which>)(?P<unit>weekend)>", _stretch, A_CUE),
    (r"<(?:the )?(?P<edge>start|beginning|middle|end|last)(?: day)? of (?:the )?(?P<which>)(?P<unit>week|month|quarter|year)>", _edge, NOTHING),
    (r"<(?P<which>)(?:(?P<unit>month|year)[ -]end)>", lambda match: _stretch(match) | {"edge": "end"}, A_CUE),
    (r"<eo(?P<which>)(?P<unit>[wmqy])>", lambda match: _stretch(match) | {"edge": "end"}, A_CUE),
    (rf"<(?:the )?(?P<edge>(?:start|beginning|middle|end|last)(?=(?: day)? of)|early|mid|late)(?: day)?(?: of)?(?=[ -](?:\0|20\d\d|(?:{MONTH})>))", _edge, A_NEIGHBOUR),
    (rf"<(?:in|during|of|since|(?P<which>last|next)) {_NAME}>", _date, NOTHING),
    (rf"<(?:this )?{_NAME}>", _date, A_NEIGHBOUR),
    (r"<in (?P<year>20\d\d)>", _date, NOTHING),
    (r"(?<=\0 )(?P<year>20\d\d)>" + NO_NOUN, _date, A_CUE),
    (r"<(?:the )?(?P<name>day before yesterday|yesterday|today|tdy|(?:day after )?(?:tomm?orr?ow|tmrw?|tmw|tomoz?))>", _near, NOTHING),
    *((f"<{name}(?: day)?>" if name.isascii() else f"{name}节?", _holiday(*day), A_CUE) for name, day in _HOLIDAYS.items()),
    (rf"(?<![\d第a-z])(?P<day>\d\d?) ?[日号]{_NO_THING}", _date, A_NEIGHBOUR),
]  # fmt: skip

# These look at what follows them, so they come after the forms of the time.
ORDINALS: list[Form] = [
    (rf"<(?:the )?(?P<day>\d\d?){TH}(?: day)? of (?:the|each) month>", _date, NOTHING),
    (rf"<(?:the )?(?P<day>[0-9]\d?){TH}(?: day(?= of \0))?{NO_NOUN}(?! of [^\0])", _date, A_NEIGHBOUR),
    (rf"<(?:the )?(?P<day>\d\d?){TH}(?: day(?= of \0))?{NO_NOUN}(?! of [^\0])", _date, A_CUE),
]
