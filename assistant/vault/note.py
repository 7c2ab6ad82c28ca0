"""A note, read line by line as its owner means it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from assistant.text.language import cue
from assistant.text.masking import mask
from assistant.text.prose import plain, printable, without_links
from assistant.text.terms import fold, squeeze
from assistant.vault import blocks
from assistant.vault.moment import WEEKDAY
from assistant.vault.properties import MOST_NESTING, Properties, read_properties
from assistant.vault.task_lines import (
    BLOCK_ID,
    BOX,
    PLANS,
    STATUSES,
    TaskLine,
    TaskRules,
    is_nothing,
    label_meaning,
    read_task,
    worded,
)

_MARKER = r"[-*+－•]\s+|\d{1,9}(?:[.)]\s+|[、．）]\s*)"
_SHAPE = re.compile(rf"(?P<indent>[ \t\u3000>]*)(?P<marker>(?:{_MARKER})*)(?P<body>.*)", re.S)
_TOO_DEEP = re.compile(rf"^(?:[ \t]*+(?:>|[-*+] |\d{{1,9}}[.)] )){{{MOST_NESTING + 1}}}[^-*\n]", re.M)
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_PLAIN_HEADING = re.compile(r"[一二三四五六七八九十]{1,3}[、．.]\s*([^。！？，]{1,30})$")
_NUMBERED = re.compile(r"\d{1,2}、\s*")
_CALLOUT = re.compile(r"\[!([^\]]{1,30})\][+-]?\s*(.*)")
_BOLD = re.compile(r"\*\*[^*]{1,40}\*\*")
_URL = re.compile(r"<?https?://\S+|<[^<>]{1,300}>")
_NOT_PROSE = re.compile(r"[!-~]{60,}$|<%.*%>$|[\w -]{1,30}::|(?:<<<<<<<|>>>>>>>) ")
_ONLY_A_DATE = re.compile(rf"[\d\W年月日号]+(?:{WEEKDAY})?\W*", re.I)
PLAIN_LEVEL, NUMBERED_LEVEL, LABEL_LEVEL = 7, 8, 9


class Unreadable(Exception):
    """Why a note cannot be read."""


@dataclass(slots=True)
class NoteLine:
    number: int
    raw: str
    text: str
    # text, task, habit, mood, heading, label, link, quote, code or table.
    kind: str
    section: str
    heading: str
    tasks: Sequence[TaskLine] = ()


@dataclass
class ParsedNote:
    properties: Properties
    lines: list[NoteLine] = field(default_factory=list)
    has_excluded_section: bool = False


@dataclass(frozen=True)
class Reading:
    tasks: TaskRules = field(default_factory=TaskRules)
    exclude_headings: tuple[str, ...] = ()


@dataclass(slots=True)
class _Scope:
    """A heading, a label or a list item, which says something of the lines below it."""

    level: int
    title: str
    meaning: str
    excluded: bool
    is_task: bool = False


@cache
def _excluding(words: tuple[str, ...]) -> re.Pattern[str]:
    forms = [re.escape(word) for word in (fold(word).strip("# ") for word in words) if word]
    return re.compile("|".join(rf"(?<![a-z]){f}s?(?![a-z])" if f.isascii() else f for f in forms) or "(?!)")


def _is_clipping(path: str, properties: Properties) -> bool:
    values = properties.values
    described = f"{path.rpartition('/')[0]} {values.get('tags', '')} {values.get('doc_type', '')}"
    source = str(values.get("source") or values.get("url") or "")
    return bool(cue("clipping").search(described)) or (source.startswith("http") and "author" in values)


def read_note(text: str, reading: Reading, path: str = "") -> ParsedNote:
    """Raises Unreadable. Secrets are masked and excluded sections left out before anything else sees them."""
    properties = read_properties(text)
    note = ParsedNote(properties)
    if properties.ignore or "excalidraw-plugin" in properties.text:
        return note
    body = "\n" * text.count("\n", 0, properties.end) + printable(mask(text[properties.end :]))
    if _TOO_DEEP.search(body):
        raise Unreadable(f"nested more than {MOST_NESTING} deep")
    lines = body.split("\n")
    kinds = blocks.code_and_tables(lines)
    blocks.blank_comments(lines, kinds)
    kinds.update(dict.fromkeys(blocks.pasted_rows(lines, kinds), "quote"))
    reader = _Reader(note, lines, reading, "kanban-plugin" in properties.values)
    for row, line in enumerate(lines):
        reader.read(row, line, kinds.get(row))
    if _is_clipping(path, properties):
        for found in note.lines:
            found.kind, found.tasks = "quote", ()
    return note


class _Reader:
    def __init__(self, note: ParsedNote, lines: list[str], reading: Reading, kanban: bool) -> None:
        self.note, self.lines, self.rules, self.kanban = note, lines, reading.tasks, kanban
        self.excluding = _excluding(reading.exclude_headings)
        self.sections: list[_Scope] = []
        self.items: list[_Scope] = []
        self.heading = ""
        self.in_callout = False
        self.label_used = False

    def read(self, row: int, line: str, block: str | None) -> None:
        if not line.strip():
            self.in_callout = False
            if self.label_used:
                self.leave(LABEL_LEVEL)
            return
        self.label_used = True
        kind, text, tasks = (block, line.strip(), []) if block else self.classify(row, line)
        if any(scope.excluded for scope in (*self.sections, *self.items)):
            self.note.has_excluded_section = True
        elif any(char.isalnum() for char in text) or "![" in line:
            section = next((s.title for s in reversed(self.sections) if s.level < LABEL_LEVEL), "")
            self.note.lines.append(NoteLine(row + 1, line, text, kind, section, self.heading, tasks))

    def leave(self, level: int) -> None:
        while self.sections and self.sections[-1].level >= level:
            self.sections.pop()

    def scope(self, level: int, title: str) -> _Scope:
        return _Scope(level, title, label_meaning(title[:60]), bool(self.excluding.search(fold(title))))

    def enter(self, level: int, title: str) -> tuple[str, str, list[TaskLine]]:
        self.leave(level)
        self.items.clear()
        self.sections.append(self.scope(level, title))
        self.label_used = False
        return "heading" if level < LABEL_LEVEL else "label", title, []

    def stands_alone(self, row: int) -> bool:
        """Whether `1、背景` heads a passage, as against being one of a list."""
        above = next((line for line in reversed(self.lines[max(row - 2, 0) : row]) if line.strip()), "")
        below = next((line for line in self.lines[row + 1 : row + 3] if line.strip()), "")
        listed = _NUMBERED.match(above) or _NUMBERED.match(below)
        return bool(below) and not (listed or _HEADING.match(below) or _PLAIN_HEADING.match(below))

    def classify(self, row: int, line: str) -> tuple[str, str, list[TaskLine]]:
        if match := _HEADING.match(line):
            self.heading = re.sub(r"\s#+$", "", match[2].strip())
            return self.enter(len(match[1]), plain(self.heading))
        shape = _SHAPE.match(line)
        assert shape
        indent, marker, body = shape.groups()
        text = plain(BLOCK_ID.sub("", body))
        if not indent and not marker and (match := _PLAIN_HEADING.match(text)):
            return self.enter(PLAIN_LEVEL, match[1].rstrip("：:"))
        short = len(text) <= (40 if text.isascii() else 20) and not re.search("[。！？，,.!?]", text)
        if short and _NUMBERED.fullmatch(indent + marker) and self.stands_alone(row) and not worded(text, in_list=True):
            return self.enter(NUMBERED_LEVEL, text.rstrip("：:"))
        if ">" in indent and (callout := _CALLOUT.match(body)):
            self.in_callout = callout[1].lower() not in ("quote", "cite")
            return self.enter(LABEL_LEVEL, plain(callout[2]) or callout[1])
        box = BOX.match(body) if marker else None
        label = short and not box and bool(text.endswith((":", "：")) or _BOLD.fullmatch(body.strip()))
        label = label or (short and not box and label_meaning(text) in (*STATUSES, *PLANS))
        if not marker:
            if not indent.strip(">"):
                self.items.clear()
            if label:
                return self.enter(LABEL_LEVEL, text.rstrip("：:"))
        else:
            depth = len(indent.expandtabs(4))
            while self.items and self.items[-1].level >= depth:
                self.items.pop()
            if len(self.items) >= MOST_NESTING:
                raise Unreadable(f"nested more than {MOST_NESTING} deep")
        quoted = ">" in indent and not self.in_callout
        kind, tasks = ("label", []) if label else self.item(body, text, box, bool(marker), quoted)
        if marker:
            # A short bullet may be a group's name, such as "习惯" or "密码".
            named = label or (short and not box and not tasks and len(text.split()) <= 2 and len(squeeze(text)) <= 12)
            item = self.scope(depth, text) if named else _Scope(depth, tasks[0].text if tasks else text, "", False)
            item.is_task = bool(tasks)
            self.items.append(item)
        return kind, text[box.end() :] if box and not tasks else text, tasks

    def item(
        self, body: str, text: str, box: re.Match[str] | None, in_list: bool, quoted: bool
    ) -> tuple[str, list[TaskLine]]:
        meaning = next((s.meaning for s in (*self.items[::-1], *self.sections[::-1]) if s.meaning), "")
        tasks: list[TaskLine | None] = []
        if box:
            if meaning == "mood":
                return "mood", []
            status, wanted = self.rules.status(box[1]), self.rules.required
            if status and (wanted in body or meaning == "habit"):
                if self.kanban and status == "open":
                    status = {"archive": "dropped"}.get(meaning, meaning if meaning in STATUSES else status)
                tasks = [read_task(body[box.end() :].replace(wanted, ""), status)]
        elif quoted:
            return "quote", []
        elif own := worded(text, in_list=in_list):
            meaning, rest = own
            parts = re.split(r"[;；]|(?:^|\s)\d[.、]\s?(?=\D)", rest) if meaning in PLANS else [rest]
            tasks = [read_task(part, meaning if meaning in STATUSES else "open") for part in parts]
        elif in_list and meaning in (*STATUSES, *PLANS) and not any(item.is_task for item in self.items):
            tasks = [read_task(body, meaning if meaning in STATUSES else "open")]
        found = [task for task in tasks if task]
        for task in found:
            task.parent = self.items[-1].title if self.items and not self.items[-1].meaning else ""
            task.plan = meaning if meaning in PLANS and not (box and meaning == "plan_today") else ""
            task.marks |= {"habit"} if meaning == "habit" else set() if box else {"worded"}
        if found:
            return "habit" if "habit" in found[0].marks else "task", found
        if tasks or is_nothing(text) or (len(text) < 40 and is_nothing(re.split("[:：]", text)[-1] or "-")):
            return "label", []
        if _NOT_PROSE.match(text) and "://" not in text:
            return "code", []
        if ("[" in body or "<" in body or "://" in body) and len(squeeze(_URL.sub("", without_links(body)))) < 2:
            return "link", []
        return "label" if _ONLY_A_DATE.fullmatch(text) else "text", []
