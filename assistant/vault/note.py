"""A note, read line by line as its owner means it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.text.language import HAN, cue
from assistant.text.masking import mask
from assistant.text.prose import plain, without_links
from assistant.text.terms import squeeze
from assistant.vault import blocks
from assistant.vault.moment import WEEKDAY
from assistant.vault.outline import LABEL_LEVEL, NUMBERED_LEVEL, PLAIN_LEVEL, Outline
from assistant.vault.properties import MOST_NESTING, SAVED_NOTE, Properties, read_properties
from assistant.vault.task_lines import (
    BLOCK_ID,
    BOX,
    PLANS,
    STATUSES,
    TaskLine,
    TaskRules,
    by_emoji,
    is_nothing,
    label_meaning,
    read_task,
    worded,
    worded_parts,
)

MOST_LINES = 100_000
_MARKER = rf"[-*+－＊＋•]\s+|\d{{1,9}}(?:[.)]\s+|[、）]\s*|．(?!\d)\s*|\.(?=[{HAN}]))"
_SHAPE = re.compile(rf"(?P<indent>[\s>＞]*)(?P<marker>(?:{_MARKER})*+)(?P<body>.*)")
# A rule may be any number of dashes with spaces between.
_TOO_DEEP = re.compile(rf"^(?![-* \t]*$)(?:[ \t]*+(?:>|[-*+][ \t]|\d{{1,9}}[.)][ \t])){{{MOST_NESTING + 1}}}", re.M)
_HEADING = re.compile(r" {0,3}([#＃]{1,6})\s+(.*)")
_UNDERLINE = re.compile(r"(?:(=)=+|--+)\s*")
_PLAIN_HEADING = re.compile(r"[一二三四五六七八九十]{1,3}[、．.]\s*([^。！？，]{1,30})$")
_NUMBERED = re.compile(r"\d{1,2}、\s*")
_CALLOUT = re.compile(r"\[!([^\]]{1,30})\][+-]?\s*(.*)")
_BOLD = re.compile(r"\*\*[^*]{1,40}\*\*")
_SENTENCE_MARK = re.compile("[。！？，．,.!?]")
# No sentence, and a word with a digit or an @ in it.
_LOGIN = re.compile(r"(?=.{0,200}?[A-Za-z\d][\d@])(?!.*(?:, |\.$))[^。！？，]{1,200}")
_PLAN_BREAK = re.compile(r"[;；]|(?:^|\s)\d[.、．]\s?(?=\D)")
_URL = re.compile(r"<?https?://\S+|<[^<>]{1,300}>")
# Ciphertext, Templater, a Dataview field, a merge conflict's marker.
_NOT_PROSE = re.compile(r"[!-~]{60,}+$|<%.*%>$|[\w -]{1,30}::|(?:<<<<<<<|>>>>>>>) ")
_ONLY_A_DATE = re.compile(rf"[\d\W年月日号]++(?:{WEEKDAY})?\W*", re.I)


class Unreadable(Exception):
    """Why a note cannot be read."""


@dataclass(slots=True)
class NoteLine:
    number: int
    raw: str
    text: str
    # The text's letters and digits, by which it is compared.
    letters: str
    # text, task, habit, mood, heading, label, link, quote, code or table.
    kind: str
    section: str
    heading: str
    tasks: Sequence[TaskLine] = ()


@dataclass
class ParsedNote:
    properties: Properties
    lines: list[NoteLine] = field(default_factory=list)
    # Only for telling whether they were stored before their heading was excluded.
    excluded: list[NoteLine] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    tasks: TaskRules = field(default_factory=TaskRules)
    exclude_headings: tuple[str, ...] = ()


def read_note(text: str, reading: Reading, path: str = "") -> ParsedNote:
    """Raises Unreadable. Secrets are masked and excluded sections set apart before anything else sees them."""
    properties = read_properties(text)
    note = ParsedNote(properties)
    if properties.ignore or properties.is_drawing:
        return note
    if text.count("\n") > MOST_LINES:
        raise Unreadable(f"more than {MOST_LINES:,} lines")
    body = "\n" * text.count("\n", 0, properties.end) + mask(text[properties.end :])
    if _TOO_DEEP.search(body):
        raise Unreadable(f"nested more than {MOST_NESTING} deep")
    kinds = blocks.code_and_tables(body)
    lines = blocks.without_comments(body, kinds).split("\n")
    kinds.update(dict.fromkeys(blocks.pasted_rows(lines, kinds), "quote"))
    reader = _Reader(note, lines, reading)
    for row in range(len(lines)):
        reader.read(row, kinds.get(row))
    if _is_clipping(path, properties) or properties.values.get("type") == SAVED_NOTE:
        for found in note.lines:
            found.kind, found.tasks = "quote", ()
    return note


def _is_clipping(path: str, properties: Properties) -> bool:
    values = properties.values
    described = f"{path.rpartition('/')[0]} {values.get('tags', '')} {values.get('doc_type', '')}"
    source = str(values.get("source") or values.get("url") or "")
    return bool(cue("clipping").search(described)) or (source.startswith("http") and "author" in values)


class _Shape(NamedTuple):
    """A line taken apart: `> ` `- ` `[x] Read **it**`."""

    indent: str
    marker: str
    body: str
    text: str
    box: re.Match[str] | None
    # Whether it could be a title: few words, no sentence and no box.
    short: bool

    @property
    def in_quote(self) -> bool:
        return bool(self.indent.strip())


class _Found(NamedTuple):
    kind: str
    text: str
    tasks: Sequence[TaskLine] = ()


def _shape(line: str) -> _Shape:
    parts = _SHAPE.match(line)
    assert parts
    indent, marker, body = parts.groups()
    text, box = plain(BLOCK_ID.sub("", body) if "^" in body else body), BOX.match(body) if marker else None
    short = not box and len(text) <= (40 if text.isascii() else 20) and not _SENTENCE_MARK.search(text)
    return _Shape(indent, marker, body, text, box, short)


def _is_label(shape: _Shape) -> bool:
    return shape.short and (
        shape.text.endswith((":", "："))
        or bool(_BOLD.fullmatch(shape.body.strip()))
        or label_meaning(shape.text) in (*STATUSES, *PLANS)
    )


def _is_brief(text: str) -> bool:
    """Whether it may be a name, such as "习惯" or "Happy"."""
    return len(text.split()) <= 2 and len(squeeze(text)) <= 12


def _prose_kind(body: str, text: str) -> str:
    if len(text) < 40 and is_nothing(re.split("[:：]", text)[-1]):
        return "label"
    if _NOT_PROSE.match(text) and "://" not in text:
        return "code"
    if ("[" in body or "<" in body or "://" in body) and len(squeeze(_URL.sub("", without_links(body)))) < 2:
        return "link"
    return "label" if _ONLY_A_DATE.fullmatch(text) else "text"


class _Reader:
    def __init__(self, note: ParsedNote, lines: list[str], reading: Reading) -> None:
        self.note, self.lines, self.rules = note, lines, reading.tasks
        self.outline = Outline(reading.exclude_headings)
        # The nearest heading that a link can open.
        self.heading = ""
        self.in_callout = False
        self.label_used = False

    def read(self, row: int, block: str | None) -> None:
        line, outline = self.lines[row], self.outline
        if not line.strip():
            self.pass_blank(row)
            return
        self.label_used = True
        if block == "quote" and (match := _HEADING.match(line)) and outline.excludes(match[2]):
            block = None
        kind, text, tasks = _Found(block, line.strip()) if block else self.classify(row, line)
        if (letters := squeeze(text)) or "![" in line:
            found = NoteLine(row + 1, line, text, letters, kind, outline.here.section, self.heading, tasks)
            (self.note.excluded if outline.here.excluded else self.note.lines).append(found)

    def line_at(self, row: int) -> str:
        return self.lines[row].rstrip() if 0 <= row < len(self.lines) else ""

    def pass_blank(self, row: int) -> None:
        """A blank line ends what a label covers. An excluded one errs the other way, and keeps its logins."""
        self.in_callout = False
        if self.label_used and self.outline.sections[-1].level == LABEL_LEVEL:
            below = self.line_at(row + 1)
            if not (
                self.outline.sections[-1].excluded and (not below or _shape(below).marker or _LOGIN.fullmatch(below))
            ):
                self.outline.leave(LABEL_LEVEL)

    def enter(self, level: int, title: str) -> _Found:
        title = title.rstrip("：:") if level >= PLAIN_LEVEL else title
        self.outline.enter(level, title[:200])
        self.label_used = False
        return _Found("heading" if level < LABEL_LEVEL else "label", title)

    def classify(self, row: int, line: str) -> _Found:
        if match := _HEADING.match(line):
            title = re.sub(r"\s#+$", "", match[2].strip())
            self.heading = title[:200]
            return self.enter(len(match[1]), plain(title))
        shape = _shape(line)
        if title_found := self.title(row, shape):
            return title_found
        if not shape.marker:
            if not shape.indent.strip(">＞"):
                self.outline.items.clear()
            return self.content(shape)
        depth = len(shape.indent.expandtabs(4))
        self.outline.leave_items(depth)
        if len(self.outline.items) >= MOST_NESTING:
            raise Unreadable(f"nested more than {MOST_NESTING} deep")
        found = _Found("label", shape.text) if _is_label(shape) else self.content(shape)
        is_name = shape.short and not found.tasks and (found.kind == "label" or _is_brief(shape.text))
        title = found.tasks[0].text if found.tasks else shape.text[:200]
        self.outline.add_item(depth, title, is_name=is_name, is_task=bool(found.tasks))
        return found

    def title(self, row: int, shape: _Shape) -> _Found | None:
        """A heading or a label that does not begin with `#`."""
        text, bare = shape.text, not shape.indent and not shape.marker
        if bare and (match := _PLAIN_HEADING.match(text)):
            return self.enter(PLAIN_LEVEL, match[1])
        if bare and shape.short and not self.line_at(row - 1) and (rule := _UNDERLINE.fullmatch(self.line_at(row + 1))):
            self.heading = text
            return self.enter(1 if rule[1] else 2, text)
        if shape.short and _NUMBERED.fullmatch(shape.indent + shape.marker) and self.heads_a_passage(row, text):
            return self.enter(NUMBERED_LEVEL, text)
        if shape.in_quote and (callout := _CALLOUT.match(shape.body)):
            self.in_callout = callout[1].lower() not in ("quote", "cite")
            return self.enter(LABEL_LEVEL, plain(callout[2]) or callout[1])
        if shape.in_quote and not shape.marker and (match := _HEADING.match(text)):
            return self.enter(LABEL_LEVEL, match[2])
        return self.enter(LABEL_LEVEL, text) if not shape.marker and _is_label(shape) else None

    def heads_a_passage(self, row: int, text: str) -> bool:
        """Whether `1、背景` is a heading, as against one of a list."""
        above, below = self.line_at(row - 1) or self.line_at(row - 2), self.line_at(row + 1) or self.line_at(row + 2)
        listed = _NUMBERED.match(above) or _NUMBERED.match(below) or worded(text, in_list=True)
        return bool(below) and not (listed or _HEADING.match(below) or _PLAIN_HEADING.match(below))

    def content(self, shape: _Shape) -> _Found:
        meaning, box = self.outline.here.meaning, shape.box
        text = plain(shape.body[box.end() :]) if box else shape.text
        if box and meaning == "mood" and _is_brief(text):
            return _Found("mood", text)
        if not box and shape.in_quote and not self.in_callout:
            return _Found("quote", text)
        candidates = [(meaning, task) for task in self.boxed(shape, box, meaning)] if box else self.unboxed(shape)
        tasks = []
        for label, task in candidates:
            if task:
                task.parent = self.outline.here.parent
                # Boxes under "Today's plan" are the day's tasks, ticked as the day goes.
                task.plan = label if label in PLANS and not (box and label == "plan_today") else ""
                task.marks |= {"habit"} if label == "habit" and box else set() if box else {"worded"}
                tasks.append(task)
        if not tasks:
            return _Found("label" if candidates else _prose_kind(shape.body, text), text)
        return _Found("habit" if "habit" in tasks[0].marks else "task", shape.text, tasks)

    def boxed(self, shape: _Shape, box: re.Match[str], meaning: str) -> list[TaskLine | None]:
        status, required = self.rules.status(box[1]), self.rules.required
        if not status or (required not in shape.body and meaning != "habit"):
            return []
        if status == "open" and "kanban-plugin" in self.note.properties.values:
            status = "dropped" if meaning == "archive" else meaning if meaning in STATUSES else status
        task = read_task(shape.body[box.end() :].replace(required, ""), status)
        if task and self.rules.defers(box[1]):
            task.marks.add("deferred")
        return [task]

    def unboxed(self, shape: _Shape) -> list[tuple[str, TaskLine | None]]:
        """Tasks by a line's own words, or by the label above its list; each after what those words mean."""
        here = self.outline.here
        if not shape.body.startswith("`") and (own := worded_parts(shape.text, in_list=bool(shape.marker))):
            parts = [(m, part) for m, rest in own for part in (_PLAN_BREAK.split(rest) if m in PLANS else [rest])]
        elif not shape.marker or here.in_task:
            return []
        elif task := by_emoji(shape.text, here.section):
            return [(here.meaning if task.status == "open" else task.status, task)]
        else:
            parts = [(here.meaning, shape.body)] if here.meaning in (*STATUSES, *PLANS) else []
        return [(label, read_task(part, label if label in STATUSES else "open")) for label, part in parts]
