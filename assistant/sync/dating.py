"""One note's lines and tasks, each with the day it was written."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from sqlmodel import Session

from assistant.periods import DAY, Period
from assistant.store import index, notes
from assistant.store.notes import Line, Mention, Note
from assistant.text.fingerprint import fingerprint
from assistant.text.terms import dice, squeeze
from assistant.vault.note import NoteLine, ParsedNote
from assistant.vault.survey import Template
from assistant.vault.task_lines import TaskLine

# Above this likeness a new line is a correction of one that just went, and keeps its day.
SAME_LINE = 0.85
MOST_COMPARED = 40


@dataclass(frozen=True)
class Sighting:
    """When a change to a note happened, as far as can be told."""

    day: date
    # The date on the wall: in the small hours, "today's note" is not one made in advance.
    calendar_day: date
    # The day that a line never seen before counts for; None if it is not a day's work.
    day_of_new: Callable[[str], date | None]


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _key(note: Note, line: NoteLine, status: str | None = None) -> str:
    if not line.tasks:
        return fingerprint(squeeze(line.text))
    # Two projects may each have a "write tests"; in daily notes it is one task, carried.
    section = "" if note.day else line.section
    return fingerprint(*(squeeze(task.text) for task in line.tasks), status or line.tasks[0].status, section)


def _kind(line: NoteLine, template: Template, note: Note) -> str:
    if not line.tasks:
        return "template" if line.kind == "text" and template.holds(squeeze(line.text)) else line.kind
    task = line.tasks[0]
    if squeeze(task.text) in template.tasks and (note.day or task.status == "open"):
        return "habit" if note.day else "template"
    return "habit" if line.kind == "habit" else "intention" if task.plan and task.status == "open" else task.status


def _corrected(text: str, kind: str, raw: str, gone: list[Line]) -> Line | None:
    """The removed line that this one replaces with a typo mended, or with a link that Obsidian renamed."""
    links = [squeeze(link) for link in re.findall(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]", raw)]
    squeezed = squeeze(text)
    for old in (old for old in gone if old.kind == kind):
        before = squeeze(old.text)
        if dice(squeezed, before) > SAME_LINE and re.findall(r"\d+", squeezed) == re.findall(r"\d+", before):
            return old
        for head, _, tail in (squeezed.partition(link) for link in links if link):
            if len(head + tail) >= 2 and before.startswith(head) and before.endswith(tail):
                return old
    return None


def _planned(task: TaskLine, day: date) -> date | None:
    labelled = {"plan_today": day, "plan_tomorrow": day + DAY, "plan_next_week": Period.week(day).end + DAY}
    return task.dates.get("planned") or labelled.get(task.plan)


def record_note(
    session: Session,
    note: Note,
    parsed: ParsedNote,
    template: Template,
    seen: Sighting,
    raw: str,
    is_new: bool,
) -> None:
    """Replace what is stored of a note, keeping the day of all that was there before."""
    old = [] if is_new else notes.lines_of(session, note.id)
    old_mentions = [] if is_new else notes.mentions_of(session, note.id)
    found = [(line, _key(note, line), _kind(line, template, note)) for line in parsed.lines if line.text]
    keys = {key for _, key, _ in found}
    known = notes.first_seen(session, keys | {_key(note, line, "open") for line in parsed.lines if line.tasks})
    before = {line.key: line for line in old}
    gone = [line for line in old if line.key not in keys and line.number][:MOST_COMPARED]
    earlier = {mention.key: mention for mention in old_mentions}
    ahead = note.day is not None and note.day > seen.calendar_day.isoformat()

    title = note.path.rpartition("/")[2][:-3]
    lines = [Line(index.row_id(index.LINE, note.id, 0), fingerprint(title), note.day, False, "title", title, "", "")]
    mentions = []
    for line, key, kind in found:
        day = note.day or known.get(key)
        if not note.day and key not in known:
            replaced = _corrected(line.text, kind, line.raw, gone) if gone else None
            day = replaced.day if replaced else _iso(seen.day_of_new(line.raw))
        untouched = kind == "habit" and line.tasks[0].status != "done"
        own = (kind == "text" or bool(line.tasks)) and kind != "template" and not untouched
        # Written before its day came: a plan, not what happened.
        early = own and (ahead or (key in before and before[key].kind == kind and not before[key].own))
        text = "；".join(task.text for task in line.tasks) or line.text
        row = index.row_id(index.LINE, note.id, line.number)
        lines.append(Line(row, key, day, own and not early, kind, text, line.section, line.heading))
        for task in line.tasks if kind != "template" else ():
            marks = task.marks | {mark for mark in ("habit", "intention") if kind == mark}
            marks |= {"ahead"} if early else set() if day else {"undated"}
            opened = _iso(task.dates.get("opened")) or known.get(_key(note, line, "open"))
            mentions.append(_mention(note, line, task, marks, day, opened, earlier.get(squeeze(task.text)), seen))
    if not note.day and {mention.key for mention in mentions} <= earlier.keys() and parsed.lines:
        # Clearing finished tasks out of a project note does not undo them.
        whole = squeeze(raw) if old_mentions else ""
        cleared = (m for m in old_mentions if m.status == "done" and m.key not in whole)
        mentions += [mention._replace(number=None) for mention in cleared if "undated" not in mention.marks]
    notes.replace_content(session, note.id, old, lines if found else [], mentions)
    notes.remember_seen(session, ((line.key, line.day) for line in lines[1:] if line.key not in known))


def _mention(
    note: Note,
    line: NoteLine,
    task: TaskLine,
    marks: set[str],
    day: str | None,
    opened: str | None,
    before: Mention | None,
    seen: Sighting,
) -> Mention:
    day = day or (before.day if before else seen.day.isoformat())
    ticked = None
    if before and task.status in ("done", "dropped"):
        ticked = before.ticked if before.status == task.status else seen.day.isoformat()
    if before and not note.day:
        opened = opened or before.opened or before.day
    return Mention(
        note.id,
        line.number,
        squeeze(task.text),
        task.text,
        task.parent,
        task.status,
        " ".join(sorted(marks)),
        line.section,
        line.heading,
        day,
        opened if opened and opened < day else None,
        ticked if ticked and ticked > day else None,
        _iso(task.dates.get("closed")),
        _iso(task.dates.get("due")),
        _iso(_planned(task, date.fromisoformat(day))),
    )
