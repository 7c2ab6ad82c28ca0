"""From what a form has matched to the slots that it fills."""

from assistant.text.dates.parts import Match, Reader, Slots, month_number, weekday_number

_NEAR = {
    "大前天": -3, "前天": -2, "昨天": -1, "昨日": -1, "今天": 0, "今日": 0, "今儿": 0, "明天": 1, "明日": 1, "明儿": 1,
    "后天": 2, "后日": 2, "大后天": 3, "大大后天": 4, "昨": -1, "今": 0, "明": 1,
    "day before yesterday": -2, "yesterday": -1, "today": 0, "tdy": 0,
}  # fmt: skip
_SHIFT = {"前": -2, "去": -1, "明": 1, "来": 1, "次": 1, "后": 2, "last": -1, "previous": -1, "next": 1, "following": 1}
_EDGES = {
    "初": "early", "上旬": "early", "中": "middle", "中旬": "mid", "下旬": "late", "底": "end", "末": "end",
    "尾": "end", "最后": "end", "第": "start", "beginning": "start", "１th": "start", "last": "end",
}  # fmt: skip
# The first of these that a name holds decides.
_HALVES = {
    "凌晨": "small hours", "早": "morning", "晨": "morning", "上午": "morning", "中午": "noon", "正午": "noon",
    "下午": "afternoon", "午后": "afternoon", "傍晚": "dusk", "午夜": "midnight", "半夜": "midnight", "晚": "night",
    "夜": "night", "morning": "morning", "afternoon": "afternoon", "lunch": "noon", "evening": "night", "ni": "night",
    "eod": "close", "cob": "close", "end": "close",
}  # fmt: skip


def _shift(word: str | None) -> int:
    word = word or ""
    return _SHIFT.get(word.split(" ")[-1], word.count("下") - word.count("上"))


def date(match: Match) -> Slots:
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


def figures(match: Match) -> Slots | None:
    """The month comes first, unless it cannot be one."""
    slots = date(match)
    if slots["month"] > 12 >= slots["day"]:
        slots["month"], slots["day"] = slots["day"], slots["month"]
    return slots if "year" in slots or (0 < slots["month"] <= 12 and 0 < slots["day"] <= 31) else None


def weekday(match: Match) -> Slots:
    slots, which = Slots(weekday=weekday_number(match["name"])), match.groupdict().get("which")
    if which and (which == "next" or not which.isascii()):
        slots["weeks"] = _shift(which)
    elif which:
        slots["which"] = {"last": "last", "past": "last", "this": "this"}.get(which, "next")
    return slots


def nth_weekday(match: Match) -> Slots:
    return Slots(weekday=weekday_number(match["name"]), nth=int(match["nth"] or -1))


def stretch(match: Match) -> Slots:
    unit, shift = match["unit"], 2 if match.groupdict().get("after_next") else _shift(match["which"])
    if unit in ("周末", "weekend"):
        return Slots(weeks=shift, weekend=True) if match["which"] or shift else Slots(weekend=True)
    if unit in ("周", "week", "wk", "w"):
        return Slots(weeks=shift)
    if unit in ("季度", "quarter", "q"):
        return Slots(quarters=shift)
    return Slots(months=shift) if unit in ("月", "month", "m") else Slots(years=shift)


def edge(match: Match) -> Slots:
    slots, unit = Slots(edge=_EDGES.get(match["edge"], match["edge"])), match.groupdict().get("unit")
    return slots | stretch(match) if unit else slots


def end_of(match: Match) -> Slots:
    return stretch(match) | {"edge": "end"}


def near(match: Match) -> Slots:
    name = match["name"]
    return Slots(days=_NEAR.get(name, 1 + name.startswith("day after")))


def holiday(month: int, day: int) -> Reader:
    return lambda _: Slots(month=month, day=day)


def clock(match: Match) -> Slots:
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


def bare_hour(match: Match) -> Slots | None:
    return clock(match) if int(match["hour"]) <= 24 else None


def twelve(match: Match) -> Slots:
    return Slots(clock=(24 if "night" in match[0] else 12, 0), exact=True)


def half(match: Match) -> Slots:
    slots = Slots(half=next(name for word, name in _HALVES.items() if word in match["name"]))
    if match[0].startswith(("this", "ton", "last")):
        slots["days"] = -match[0].startswith("last")
    return slots


def unreadable(match: Match) -> Slots:
    return Slots(unreadable=True)
