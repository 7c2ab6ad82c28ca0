"""`Today.md`, the one page with live checkboxes. `ticks.py` reads what the user does to them."""

import re
from dataclasses import replace

from assistant.home import Home
from assistant.pages.page import Draft, Line, links
from assistant.pages.ticks import PAGE, Written
from assistant.planning.plan import DayPlan, Entry
from assistant.store import typed_boxes
from assistant.store.sources import InNote
from assistant.text.dates import weekday_name
from assistant.text.escaping import escape
from assistant.text.terms import squeeze

_MARKS = {"open": " ", "done": "x", "dropped": "-", "deferred": ">"}
# The Tasks plugin would act on these.
_FIELDS = re.compile("[📅📆🗓⏳⌛🛫➕✅❌🔁🏁🆔⛔]")


def _lines(home: Home, entry: Entry, as_typed: str = "", indent: str = "") -> list[Line]:
    moved = entry.task.now.planned if entry.task and entry.status == "deferred" else None
    reason = home.say("deferred", date=moved) if moved else entry.reason
    # What the user typed on this very page is theirs, links and all.
    text = as_typed or escape(_FIELDS.sub("", entry.text))
    here = isinstance(entry.place, InNote) and entry.place.path == home.page_path(PAGE)
    return [
        Line(f"{indent}- [{_MARKS[entry.status]}] {text} ^t-{entry.id}", (Written.of(entry, text).name,)),
        Line(f"{indent}\t- {escape(reason)}{links(home, [None if here else entry.place])}", (f"reason {entry.id}",)),
    ]


def _task_lines(home: Home, entries: list[Entry]) -> list[Line]:
    """Boxes that the user nested stay one level below the box that they were under."""
    forms = {entry.id: typed_boxes.get(home.db, squeeze(entry.task.text)) for entry in entries if entry.task}
    tops: dict[str, str] = {}
    for id, form in forms.items():
        tops[id] = tops.get(form.under, id)
    order = list(tops)
    nested = sorted(entries, key=lambda entry: order.index(tops[entry.id]))
    return [line for e in nested for line in _lines(home, e, forms[e.id].text, "\t" * (tops[e.id] != e.id))]


def today_draft(home: Home, plan: DayPlan) -> Draft:
    draft = Draft(PAGE, {"type": "steward-plan", "start": plan.day})
    weekday = weekday_name(home.settings.language, plan.day)
    draft.paragraph(f"# {home.say('today_title', date=plan.day, weekday=weekday)}", "title")
    lines = _task_lines(home, plan.entries) or [Line(home.say("today_empty"))]
    draft.lines += [replace(lines[0], gap=True), *lines[1:]]
    if plan.question:
        draft.paragraph(f"> [!question] {escape(plan.question)}", f"question {plan.day}")
    draft.section(home.say("suggestions"), (line for entry in plan.suggestions for line in _lines(home, entry)))
    draft.paragraph(f"%% {home.say('today_help')} %%", "help")
    return draft
