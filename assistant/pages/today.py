"""`Today.md`, the one page with live checkboxes. `ticks.py` reads what the user does to them."""

import re
from dataclasses import replace

from assistant.home import Home
from assistant.pages.page import Draft, Line, links
from assistant.pages.ticks import PAGE, Written
from assistant.planning.plan import DayPlan, Entry
from assistant.text.dates import weekday_name
from assistant.text.inert import inert

_MARKS = {"open": " ", "done": "x", "dropped": "-", "deferred": ">"}
# The Tasks plugin would act on these.
_FIELDS = re.compile("[📅📆🗓⏳⌛🛫➕✅❌🔁🏁🆔⛔]")


def _lines(home: Home, entry: Entry) -> list[Line]:
    moved = entry.task.now.planned if entry.task and entry.status == "deferred" else None
    reason = home.say("deferred", date=moved) if moved else entry.reason
    text = inert(_FIELDS.sub("", entry.text))
    return [
        Line(f"- [{_MARKS[entry.status]}] {text} ^t-{entry.id}", (Written.of(entry, text).name,)),
        Line(f"\t- {inert(reason)}{links(home, [entry.place])}", (f"reason {entry.id}",)),
    ]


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
