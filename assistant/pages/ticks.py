"""What the user did to the boxes in `Today.md`, as decisions.

Each box is compared with what its own revision of the page said, so a tick from a device that was offline means
what it meant there.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import NamedTuple

from assistant.digest.material import under_excluded_headings
from assistant.home import Home
from assistant.pages.edits import Edits
from assistant.periods import DAY
from assistant.planning.plan import Entry, is_suggestion_id, plan_of
from assistant.store import plans, typed_boxes
from assistant.tasks import decisions
from assistant.tasks.decisions import NothingToChange
from assistant.tasks.ledger import ledger
from assistant.tasks.task import CLOSED, Task
from assistant.text.dates import find_dates
from assistant.text.fingerprint import fingerprint
from assistant.text.masking import mask
from assistant.text.terms import squeeze
from assistant.vault.properties import read_properties
from assistant.vault.task_lines import BOX, TaskLine, TaskRules, read_task

PAGE = "Today.md"
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+")
# What closing a task adds to its line, which must not outlast a reopening.
_CLOSING = re.compile(r"\s*(?:[✅❌] ?\d{4}-\d\d-\d\d|\[(?:completion|cancelled)::[^\]]*\])|~~")
_ID = re.compile(r"\s\^t-([a-z0-9]+)")


def _words(line: TaskLine | None) -> str:
    return fingerprint(squeeze(line.text) if line else "")


class Written(NamedTuple):
    """A box as we wrote it. A revision keeps no text, so its words are a fingerprint."""

    kind: str
    id: str
    status: str
    words: str

    @classmethod
    def of(cls, entry: Entry, text: str) -> "Written":
        return cls("box" if entry.task else "suggestion", entry.id, entry.status, _words(read_task(text, "open")))

    @property
    def name(self) -> str:
        return " ".join(self)


class _Box(NamedTuple):
    """A box as the user left it."""

    id: str
    # open, done, dropped or deferred.
    status: str
    line: TaskLine
    typed: str


def _read_box(text: str) -> _Box | None:
    item = _ITEM.match(text)
    if not item or not (box := BOX.match(text, item.end())):
        return None
    words = _ID.sub("", text[box.end() :])
    line = read_task(mask(words), TaskRules().status(box[1]))
    if not line or len(line.text) > decisions.LONGEST_TASK:
        return None
    id = _ID.search(text)
    status = line.status if line.status in CLOSED else "deferred" if box[1] == ">" else "open"
    return _Box(id[1] if id else "", status, line, _CLOSING.sub("", words).strip())


@dataclass
class _Ticks:
    home: Home
    # The day of the page's plan, and the day that ticks on it count for.
    plan_day: date
    day: date

    def take(self, box: _Box, was: Written | None) -> None:
        if was and was.kind == "suggestion":
            # Whatever was done to it, it is no longer a suggestion.
            plans.take_off(self.home.db, self.plan_day, [was.id])
            if box.status != "dropped":
                self.take_new(box)
        elif was and (task := ledger(self.home).with_id(was.id)):
            self.take_changed(box, was, task)
        elif task := ledger(self.home).with_id(box.id):
            self.change_status(box, "open", task, None)
        else:
            self.take_new(box)

    def keep_wording(self, box: _Box, parent: str | None) -> Task | None:
        """`parent` is None for a box that is not nested."""
        if task := ledger(self.home).with_text(box.line.text):
            db, key = self.home.db, squeeze(task.text)
            under = "" if parent is None else typed_boxes.get(db, key).under or parent
            typed_boxes.put(db, key, typed_boxes.TypedBox(box.typed if box.typed != task.text else "", under))
        return task

    def take_new(self, box: _Box) -> None:
        home, line = self.home, box.line
        task = ledger(home).with_text(line.text)
        if task and task.status in CLOSED and not task.habit and task.now.day >= self.plan_day:
            return  # An older revision holds this box still, although its task has been closed since.
        if not task or task.status in CLOSED or box.status == "open":
            day = self.day if box.status in CLOSED else None
            until, due = line.dates.get("planned"), line.dates.get("due")
            decisions.add(home, line.text, until=until, due=due, day=day, source=f"p{home.page_path(PAGE)}")
        if task := ledger(home).with_text(line.text):
            self.change_status(box, "open", task, None)

    def take_changed(self, box: _Box, was: Written, task: Task) -> None:
        line, today = box.line, self.home.today()
        until = line.dates.get("planned") or line.dates.get("due")
        if was.words != _words(line) and squeeze(line.text) != squeeze(task.text):
            named = set(find_dates(line.text, self.day, ahead=True)[0])
            named -= set(find_dates(task.text, self.day, ahead=True)[0])
            if box.status == "deferred" and len(named) == 1:
                until = max(named.pop()[0], today)
            else:
                decisions.decide(self.home, "rename", task, new_text=line.text)
        self.change_status(box, was.status, task, until if until and until >= today else None)

    def change_status(self, box: _Box, before: str, task: Task, until: date | None) -> None:
        home, today = self.home, self.home.today()
        if box.status == before and (before in CLOSED or not until):
            return
        if box.status in CLOSED:
            action = "done" if box.status == "done" else "drop"
            if before in CLOSED and not task.habit:
                decisions.decide(home, "reopen", task)
                decisions.decide(home, action, ledger(home).with_id(task.id) or task)
            else:
                decisions.decide(home, action, task, day=box.line.dates.get("closed", self.day))
            return
        if box.status == "deferred":
            until = until or max(self.day + DAY, today)
        if before in CLOSED:
            decisions.decide(home, "reopen", task, until=until, day=self.day if task.habit else None)
        else:
            decisions.decide(home, "defer", task, until=until or today)


def _days(home: Home, text: str) -> tuple[date, date]:
    """The day of a page's plan, and the day that ticks on it count for."""
    today = plan_day = home.today()
    with suppress(ValueError):
        plan_day = min(date.fromisoformat(str(read_properties(text).values.get("start"))), today)
    if plan_day >= today - DAY or ((latest := plan_of(home)) and latest.day > plan_day):
        return plan_day, plan_day
    # No plan is made while the user is away, so this old page is still the one in use.
    saved = (home.vault / home.page_path(PAGE)).stat().st_mtime
    return plan_day, min(max(home.day_of(datetime.fromtimestamp(saved, UTC)), plan_day), today)


def is_task_box(text: str) -> bool:
    return (box := _read_box(text)) is not None and not is_suggestion_id(box.id)


def read_ticks(home: Home, edits: Edits, text: str) -> Edits:
    """Boxes become decisions. Returns the other edits, which stay on the page."""
    ticks = _Ticks(home, *_days(home, text))
    if edits.added or edits.missing:
        plans.mark_seen(home.db, ticks.plan_day)
    names = [line.stands_for[0].split() for line in edits.missing]
    changed = [Written(*name) for name in names if name[0] in ("box", "suggestion")]
    there = [name.split()[1] for line in edits.kept if (name := line.stands_for[0]).startswith(("box ", "suggestion "))]
    plans.put_back(home.db, ticks.plan_day, {*there, *(id for added in edits.added for id in _ID.findall(added.text))})
    private, rest = under_excluded_headings(edits.added, home.settings.vault.exclude_headings), []
    # For each place on the page, the box that was last typed there, which what follows it belongs to.
    newest: dict[tuple[str, ...], str] = {}
    for addition in edits.added:
        typed_above = [f"reason {newest[addition.after]}"] if addition.after in newest else []
        after = (*typed_above, *addition.after)
        if not (box := _read_box(addition.text)) or (addition in private and not box.id):
            rest.append(addition.model_copy(update={"after": after}))
            continue
        # Some plugins strip block ids, and then the words must do.
        was = next((w for w in changed if w.id == box.id or (not box.id and w.words == _words(box.line))), None)
        if was:
            changed.remove(was)
        # A tick for what is closed already changes nothing.
        with suppress(NothingToChange):
            ticks.take(box, was)
        nested = addition.text.lstrip("\n")[0].isspace()
        above = next((name.split()[1] for name in after if name.startswith(("box ", "reason "))), "")
        if task := ticks.keep_wording(box, above if nested else None):
            newest[addition.after] = task.id
    if changed:
        plans.take_off(home.db, ticks.plan_day, [deleted.id for deleted in changed])
    # These come and go with the day's plan, so deleting one must not hide it for good.
    passing = ("box", "suggestion", "reason", "property")
    return Edits(rest, [line for line in edits.missing if not line.stands_for[0].startswith(passing)], edits.kept)
