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
BOX = re.compile(r"[\[［](.)[\]］](?:\s+|$)")
BLOCK_ID = re.compile(r"\s\^([A-Za-z0-9-]+)\s*$")
_MARKERS = {
    "x": "done",
    "X": "done",
    "ｘ": "done",
    "✓": "done",
    "✔": "done",
    "√": "done",
    "/": "doing",
    "-": "dropped",
}

_DATE = r"(\d{4}-\d\d-\d\d)"
_DATE_FIELD = re.compile(rf"([📅📆🗓⏳⌛🛫➕✅❌])\ufe0f? ?{_DATE}|(@)[{{\[]+{_DATE}[}}\]]+")
_DATAVIEW = re.compile(r"[\[(]([\w -]{1,30})::\s*((?:\[\[[^\]]{0,200}\]\]|[^\])]){0,200})[\])]")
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
_LABEL = re.compile(f"(?:{_STATUS}|{_PLAN})(?:事项|任务|工作| tasks| items)?", re.I)
# A hyphen that joins two English words ("Done-ness", "todo-list") is no separator.
_SEPARATOR = rf"\s*[:：–—－]+\s*|\s+-+\s+|\s*-+\s*(?=[{HAN}])|(?<=[{HAN}])\s*-+\s*|--+\s*"
_LEADING = re.compile(rf"[^\w\[【(（]{{0,3}}(?:{_STATUS}|{_PLAN})(?:{_SEPARATOR})(?P<rest>.+)", re.I)
_BRACKETED = re.compile(rf"[\[【(（](?:{_STATUS})[\]】)）]\s*(?P<rest>.+)", re.I)
_TRAILING = re.compile(rf"(?P<rest>.{{2,200}}?)\s*(?:[【(（]|[–—]+\s*)(?:{_STATUS})[】)）]?", re.I)
_SHOUTED = re.compile(r"(?:(?P<open>TODO|未完成|待办)|(?P<doing>DOING|进行中)|(?P<done>DONE|已完成))\s+(?P<rest>.+)")


@dataclass(frozen=True)
class TaskRules:
    """The Tasks plugin's settings. A marker mapped to "" is not a task."""

    markers: Mapping[str, str] = field(default_factory=dict)
    required: str = ""

    def status(self, marker: str) -> str:
        return self.markers.get(marker, _MARKERS.get(marker, "open"))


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
    for name, value in fields:
        name = name.strip().lower()
        if name == "priority" and value.startswith("high"):
            task.marks.add("priority")
        elif name == "repeat":
            text += f" 🔁 {value}"
        elif name in _FIELD_NAMES:
            with suppress(ValueError):
                task.dates[_FIELD_NAMES[name]] = date.fromisoformat(value.strip("[] ")[:10])
    if "🔺" in text or "⏫" in text:
        task.marks.add("priority")
    if "🔁" in text:
        task.marks.add("habit" if re.search(r"🔁\ufe0f? ?every (?:week)?day", text) else "recurring")
    text = plain(_OTHER_FIELDS.sub("", _DATAVIEW.sub("", _DATE_FIELD.sub("", text))))
    text = _CLOCK.sub("", _TAG.sub("", text).strip() or text)
    if struck := _STRUCK.match(text):
        text, task.status = struck[1], "done" if status == "done" else "dropped"
    task.text = text.rstrip("。；;，, ")
    return task if squeeze(task.text) and not is_nothing(task.text) else None


def is_nothing(text: str) -> bool:
    return len(text) < 12 and bool(cue("nothing").fullmatch(text.strip("。.…-—~ ")))


def _named(match: re.Match[str]) -> str:
    return next(name for name, value in match.groupdict().items() if value and name != "rest")


def worded(text: str, *, in_list: bool) -> tuple[str, str] | None:
    """The status or plan that a line's own words give it, and the rest of the line."""
    match = _LEADING.match(text) or _BRACKETED.match(text) or _SHOUTED.match(text)
    if not match and in_list and len(text) < 220:
        match = _TRAILING.fullmatch(text)
    return (_named(match), match["rest"]) if match else None


@lru_cache(maxsize=4096)
def label_meaning(label: str) -> str:
    """What a heading or a group label says of the items below it: a status, a plan, "habit", "mood" or ""."""
    words = re.sub(r"^(?:[一二三四五六七八九十]+|\d+)[、.]|[^\w'’ -]|\(\d+\)", "", fold(label)).strip(" -_")
    if match := _LABEL.fullmatch(words):
        return _named(match)
    if len(words) <= (24 if words.isascii() else 8):
        for meaning, name in (("habit", "habits"), ("mood", "mood"), ("archive", "lane_archive")):
            if cue(name).search(words):
                return meaning
    return ""
