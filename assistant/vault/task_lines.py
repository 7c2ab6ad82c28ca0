"""Tasks as people write them: boxes, status words, and the fields that plugins add."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from assistant.text.language import HAN, cue, pattern
from assistant.text.prose import plain
from assistant.text.terms import fold, squeeze

STATUSES = ("open", "doing", "done", "dropped")
PLANS = ("plan_tomorrow", "plan_today", "plan_next_week")
BOX = re.compile(r"[\[［【](.)\ufe0f?[\]］】](?:\s+|$)")
BLOCK_ID = re.compile(r"\s\^([A-Za-z0-9-]+)\s*$")
# Longer than this, a line is a paragraph that happens to start with a status word.
LONGEST_TASK = 1000
_MARKERS = {
    **dict.fromkeys("x✓✔√☑✅", "done"),
    "/": "doing",
    "-": "dropped",
    # `- [1] Knuth` is a reference.
    **dict.fromkeys("0123456789", ""),
}

_DATE = r"(\d{4}-\d\d-\d\d)"
_DATE_FIELD = re.compile(rf"([📅📆🗓⏳⌛🛫➕✅❌])\ufe0f? ?{_DATE}|(@)[{{\[]+{_DATE}[}}\]]+")
_DATAVIEW = re.compile(r"[\[(]([\w -]{1,30})::\s*+((?:\[\[[^\[\]]*+\]\]|[^\[\]()])*+)[\])]")
_FIELD_NAMES = {
    **dict.fromkeys(["📅", "📆", "🗓", "@", "due"], "due"),
    **dict.fromkeys(["⏳", "⌛", "🛫", "scheduled", "start"], "planned"),
    **dict.fromkeys(["✅", "❌", "completion", "cancelled"], "closed"),
    **dict.fromkeys(["➕", "created"], "opened"),
}
_OTHER_FIELDS = re.compile(
    r"[🔺⏫🔼🔽⏬]\ufe0f?|🔁\ufe0f?[A-Za-z0-9, !]*|[🆔⛔🏁]\ufe0f? ?[A-Za-z0-9,_-]*|@@\{[^}]{0,20}\}"
)
_TAG = re.compile(r"(?:^|\s)#(?!\d+\b)[\w/-]+")
_CLOCK = re.compile(r"^\d\d?:\d\d(?: ?[-–] ?\d\d?:\d\d)?\s+")
_STRUCK = re.compile(r"^~~(.+)~~$")

_STATUS = "|".join(f"(?P<{status}>{pattern('status_' + status)})" for status in STATUSES)
_PLAN = "|".join(f"(?P<{plan}>{pattern(plan)})" for plan in PLANS)
# Not 今日完成, under which people list what they only worked on.
_LABEL = re.compile(
    f"(?:今[日天]的? ?(?!完成|做完)|today['’]s )?(?:{_STATUS}|{_PLAN})(?:的?(?:事[项情]?|任务|工作)| tasks| items)?",
    re.I,
)
_KIND_OF_LIST = re.compile(r"(?: (?:tracker|tracking|list|log|today)|养成|追踪|跟踪|记录|清单)$")
# A hyphen that joins two English words ("Done-ness", "todo-list") is no separator.
_SEPARATOR = rf"\s*[:：–—－]+\s*|\s+-+\s+|\s*-+\s*(?=[{HAN}])|(?<=[{HAN}])\s*-+\s*|--+\s*"
_LEADING = re.compile(rf"[^\w\[【(（]{{0,3}}(?:{_STATUS}|{_PLAN})(?:{_SEPARATOR})(?P<rest>.+)", re.I)
_ANY_LABEL = "|".join(map(pattern, [*(f"status_{status}" for status in STATUSES), *PLANS]))
_NEXT_STATUS = re.compile(rf"(?:[;；。，]\s*|[.,]\s+)(?=(?:{_ANY_LABEL})\s*[:：–—])", re.I)
_EMOJI_STATUS = {**dict.fromkeys("✅✔☑", "done"), **dict.fromkeys("❌⬜🔲☐", "open")}
_EMOJI_FIRST_OR_LAST = re.compile("([{0}])\ufe0f?\\s*([^{0}]+)|([^{0}]+)([{0}])\ufe0f?".format("".join(_EMOJI_STATUS)))
_BRACKETED = re.compile(rf"[\[【(（](?:{_STATUS})[\]】)）]\s*(?P<rest>.+)", re.I)
_OPENS_A_REMARK = re.compile("[【(（–—]")
_TRAILING = re.compile(rf"(?P<rest>.{{2,200}}?)\s*(?:[【(（]|[–—]+\s*)(?:{_STATUS})[】)）]?", re.I)
# A glossary or a study note may speak about a status without giving one: "Done: means that…", "TODO lists are…".
_ABOUT_THE_WORD = re.compile(
    r"表示|指的是|是指|意味着|代表|的(?!确)|(?:means|refers to|indicates|is|are|(?:lists|comments|apps) (?:are|can))\b",
    re.I,
)
_SHOUTED = re.compile(r"(?:(?P<open>TODO|未完成|待办)|(?P<doing>DOING|进行中)|(?P<done>DONE|已完成))\s+(?P<rest>.+)")


@dataclass(frozen=True)
class TaskRules:
    """The Tasks plugin's settings. A marker mapped to "" is not a task."""

    markers: Mapping[str, str] = field(default_factory=dict)
    required: str = ""

    def status(self, marker: str) -> str:
        return self.markers.get(marker, _MARKERS.get(fold(marker), "open"))

    def defers(self, marker: str) -> bool:
        return fold(marker) == ">" and marker not in self.markers


@dataclass
class TaskLine:
    text: str
    status: str
    parent: str = ""
    marks: set[str] = field(default_factory=set)
    dates: dict[str, date] = field(default_factory=dict)
    # One of PLANS, for a line under a plan label.
    plan: str = ""


def read_task(text: str, status: str) -> TaskLine | None:
    """A task's title, apart from its fields. None if it has no title."""
    task = TaskLine("", status)
    text = BLOCK_ID.sub("", text)
    fields = [(a or c, b or d) for a, b, c, d in _DATE_FIELD.findall(text)] + _DATAVIEW.findall(text)
    repeat = ""
    for name, value in fields:
        name = name.strip().lower()
        if name == "priority" and value.startswith("high"):
            task.marks.add("priority")
        elif name == "repeat":
            repeat = f" 🔁 {value}"
        elif name in _FIELD_NAMES:
            with suppress(ValueError):
                task.dates[_FIELD_NAMES[name]] = date.fromisoformat(value.strip("[] ")[:10])
    text += repeat
    if "🔺" in text or "⏫" in text:
        task.marks.add("priority")
    if "🔁" in text:
        task.marks.add("habit" if re.search(r"🔁\ufe0f? ?every (?:week)?day", text) else "recurring")
    text = plain(_OTHER_FIELDS.sub("", _DATAVIEW.sub("", _DATE_FIELD.sub("", text))))
    text = _CLOCK.sub("", _TAG.sub("", text).strip() or text)
    if struck := _STRUCK.match(text):
        text, task.status = struck[1], "done" if status == "done" else "dropped"
    task.text = text[:LONGEST_TASK].rstrip("。；;，, ")
    return task if squeeze(task.text) and not is_nothing(task.text) else None


def is_nothing(text: str) -> bool:
    words = text.strip("。．.…-—~ ")
    return not words or (len(words) < 12 and bool(cue("nothing").fullmatch(words)))


def _named(match: re.Match[str]) -> str:
    return next(name for name, value in match.groupdict().items() if value and name != "rest")


def worded(text: str, *, in_list: bool) -> tuple[str, str] | None:
    """The status or plan that a line's own words give it, and the rest of the line."""
    if len(text) > LONGEST_TASK:
        return None
    match = _LEADING.match(text) or _BRACKETED.match(text) or _SHOUTED.match(text)
    if not match and in_list and len(text) < 220 and _OPENS_A_REMARK.search(text[-20:]):
        match = _TRAILING.fullmatch(text)
    if not match or _ABOUT_THE_WORD.match(match["rest"]):
        return None
    meaning = _named(match)
    # "Tomorrow — who knows?" is a sentence.
    is_prose = meaning in PLANS and not in_list and not re.search("[:：]", text[: match.start("rest")])
    return None if is_prose else (meaning, match["rest"])


def worded_parts(text: str, *, in_list: bool) -> list[tuple[str, str]]:
    """As `worded`, for each part of a line such as "Done: login. TODO: tests"."""
    first = worded(text, in_list=in_list)
    if not first or len(parts := _NEXT_STATUS.split(text)) == 1:
        return [first] if first else []
    return [found for part in parts if (found := worded(part, in_list=in_list))]


def by_emoji(text: str, section: str) -> TaskLine | None:
    """`- ✅ 写测试`. Study notes mark pros and cons the same way, so it counts only where tasks are expected."""
    match = _EMOJI_FIRST_OR_LAST.fullmatch(text) if len(text) < 200 else None
    if not match or (section and not cue("task_section").search(section)):
        return None
    title = match[2] or match[3]
    task = None if cue("verdict").match(title) else read_task(title, _EMOJI_STATUS[match[1] or match[4]])
    if task:
        task.marks.add("emoji")
    return task


@lru_cache(maxsize=4096)
def label_meaning(label: str) -> str:
    """What a heading or a group label says of the items below it: a status, a plan, "habit", "mood" or ""."""
    words = re.sub(r"^(?:[一二三四五六七八九十]+|\d+)[、.]|[^\w'’ -]|\(\d+\)", "", fold(label)).strip(" -_")
    if match := _LABEL.fullmatch(words):
        return _named(match)
    # The cue must be what the label names: "Daily habits" and "习惯打卡", but not "打卡功能" or "Mood detection".
    words = _KIND_OF_LIST.sub("", words)
    if len(words) <= (24 if words.isascii() else 8):
        for meaning, name in (("habit", "habits"), ("mood", "mood"), ("archive", "lane_archive")):
            if re.search(pattern(name) + "$", words):
                return meaning
    return ""
