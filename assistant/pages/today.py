"""`Today.md`, the one page with live checkboxes."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date

from assistant.home import Home
from assistant.pages.edits import Edits
from assistant.pages.page import Draft, Line, links
from assistant.periods import DAY
from assistant.planning.plan import DayPlan, Entry, plan_of, take_off
from assistant.tasks import decisions
from assistant.tasks.decisions import NothingToChange
from assistant.tasks.ledger import ledger
from assistant.text.dates import weekday_name
from assistant.text.fingerprint import fingerprint
from assistant.text.inert import inert
from assistant.text.masking import mask
from assistant.text.terms import squeeze
from assistant.vault.properties import read_properties
from assistant.vault.task_lines import BOX, TaskLine, TaskRules, read_task

PAGE = "Today.md"
_MARKS = {"open": " ", "done": "x", "dropped": "-", "deferred": ">"}
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+")
_ID = re.compile(r"\s\^t-([a-z0-9]+)")
# The Tasks plugin would act on these.
_FIELDS = re.compile("[📅📆🗓⏳⌛🛫➕✅❌🔁🏁🆔⛔]")


def _box_text(text: str) -> str:
    return inert(_FIELDS.sub("", text))


def _lines(home: Home, entry: Entry) -> list[Line]:
    moved = entry.task.now.planned if entry.task and entry.status == "deferred" else None
    reason = home.say("deferred", date=moved) if moved else entry.reason
    text = _box_text(entry.text)
    # What the box said is kept, by fingerprint, so that an old version is read as it was meant.
    box = Line(f"- [{_MARKS[entry.status]}] {text} ^t-{entry.id}", (f"box {entry.id} {entry.status} {_mark(text)}",))
    return [box, Line(f"\t- {inert(reason)}{links(home, [entry.place])}", (f"reason {entry.id}",))]


def _mark(text: str) -> str:
    line = read_task(text, "open")
    return fingerprint(squeeze(line.text) if line else "")


def today_draft(home: Home, plan: DayPlan) -> Draft:
    draft = Draft(PAGE, {"type": "steward-plan", "start": plan.day})
    weekday = weekday_name(home.settings.language, plan.day)
    draft.paragraph(f"# {home.say('today_title', date=plan.day, weekday=weekday)}", "title")
    lines = [line for entry in plan.entries for line in _lines(home, entry)] or [Line(home.say("today_empty"))]
    draft.lines += [replace(lines[0], gap=True), *lines[1:]]
    if plan.question:
        draft.paragraph(f"> [!question] {inert(plan.question)}", f"question {plan.day}")
    draft.section(home.say("suggestions"), (line for entry in plan.suggestions for line in _lines(home, entry)))
    draft.paragraph(f"%% {home.say('today_help')} %%", "help")
    return draft


def _apply(home: Home, line: TaskLine, marker: str, was: list[str] | None, day: date) -> None:
    """One box as the user left it. `was` is its id, status and text as we wrote it."""
    today = home.today()
    until = line.dates.get("planned") or line.dates.get("due")
    replay = ledger(home).register
    task = replay.find(was[0], line.text) if was else replay.by_key.get(squeeze(line.text)) if marker != " " else None
    if not task:
        if marker == "-":
            return take_off(home, day, {was[0]}) if was else None
        added = decisions.add(
            home,
            line.text,
            until=line.dates.get("planned"),
            due=line.dates.get("due"),
            day=day if line.status == "done" else today,
        )
        task, until = ledger(home).register.find("", added.text), None
    elif was and was[2] != fingerprint(squeeze(line.text)):
        decisions.decide(home, "rename", task, other=line.text)
    before = was[1] if was else "open"
    if not task:
        return None
    if line.status in ("done", "dropped"):
        if line.status != before:
            decisions.decide(home, "done" if line.status == "done" else "drop", task, day=line.dates.get("closed", day))
    elif (until and until >= today) or (marker == ">" and before != "deferred"):
        decisions.decide(home, "defer", task, until=until if until and until >= today else today + DAY)
    elif marker != ">" and before == "deferred":
        decisions.decide(home, "defer", task, until=today)
    elif before in ("done", "dropped"):
        decisions.decide(home, "reopen", task)
    return None


def read_ticks(home: Home, edits: Edits, text: str) -> Edits:
    """Boxes become decisions, dated by the page that they were ticked on. Other text stays on the page."""
    day = home.today()
    with suppress(ValueError):
        day = min(date.fromisoformat(str(read_properties(text).values.get("start"))), day)
    names = [line.stands_for[0].split() for line in edits.missing]
    changed = {name[1]: name[1:] for name in names if name[0] == "box"}
    rest = []
    for addition in edits.added:
        item = _ITEM.match(addition.text)
        box = BOX.match(addition.text, item.end()) if item else None
        id = _ID.search(addition.text)
        line = read_task(mask(_ID.sub("", addition.text[box.end() :])), TaskRules().status(box[1])) if box else None
        if not box or not line or len(line.text) > decisions.LONGEST_TASK:
            rest.append(addition)
            continue
        # A tick for what is closed already changes nothing.
        with suppress(NothingToChange):
            _apply(home, line, box[1], changed.pop(id[1], None) if id else None, day)
    if changed and plan_of(home, day):
        take_off(home, day, set(changed))
    passing = ("box", "reason", "property")
    return Edits(rest, [line for line in edits.missing if not line.stands_for[0].startswith(passing)], edits.kept)
