"""What the user did to the boxes in `Today.md`, as decisions.

Each box is compared with what its own revision of the page said, so a tick from a device that was offline means
what it meant there.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from assistant.digest.material import under_excluded_headings
from assistant.errors import UsageError
from assistant.home import Home
from assistant.pages.boxes import BLOCK_ID, PROPOSAL, Box, Written, read_box, words_of
from assistant.pages.edits import Edits
from assistant.periods import DAY
from assistant.planning.plan import is_suggestion_id, plan_of
from assistant.store import plans, typed_boxes
from assistant.store.proposals import answer
from assistant.store.tables import Plan
from assistant.tasks import decisions, proposals
from assistant.tasks.decisions import NothingToChange
from assistant.tasks.ledger import ledger
from assistant.tasks.rounds import turn_of
from assistant.tasks.task import CLOSED, Task
from assistant.text.dates import find_dates, without_deadline
from assistant.text.terms import squeeze
from assistant.vault.properties import read_properties

PAGE = "Today.md"


@dataclass
class _Ticks:
    home: Home
    # The day of the page's plan, and the day that ticks on it count for.
    plan_day: date
    day: date

    def take(self, box: Box, was: Written | None, under: Task | None) -> None:
        if box.id.startswith(PROPOSAL) or (was and was.kind == "proposal"):
            self.take_answer(box, was.id if was else box.id)
        elif was and was.kind == "suggestion":
            # Whatever was done to it, it is no longer a suggestion.
            plan = self.home.db.get(Plan, self.plan_day)
            item = next((item for item in (plan.items if plan else ()) if item.id == was.id), None)
            plans.take_off(self.home.db, self.plan_day, [was.id])
            if box.status != "dropped":
                self.take_new(
                    box,
                    ledger(self.home).find(item.parent, item.title) if item and item.parent else None,
                    suggested=True,
                )
        elif was and (task := ledger(self.home).with_id(was.id)):
            self.take_changed(box, was, task)
        elif task := ledger(self.home).with_id(box.id):
            self.change_status(box, "open", task, None)
        else:
            self.take_new(box, under)

    def take_answer(self, box: Box, id: str) -> None:
        for one in proposals.waiting(self.home):
            if id == f"{PROPOSAL}{one.proposal.id}" and box.status == "done":
                proposals.accept(self.home, one)
            elif id == f"{PROPOSAL}{one.proposal.id}" and box.status == "dropped":
                answer(self.home.db, one.proposal.id, rejected=True)

    def keep_wording(self, box: Box, parent: str | None) -> Task | None:
        """`parent` is None for a box that is not nested."""
        book = ledger(self.home)
        if task := book.with_text(box.line.text) or book.with_text(without_deadline(box.line.text)):
            db, key = self.home.db, squeeze(task.text)
            under = "" if parent is None else typed_boxes.get(db, key).under or parent
            typed_boxes.put(db, key, typed_boxes.TypedBox(box.typed if box.typed != task.text else "", under))
        return task

    def take_new(self, box: Box, parent: Task | None, *, suggested: bool = False) -> None:
        home, line = self.home, box.line
        task = ledger(home).register.same_work(line.text, parent.id if parent else "")
        if task and task.status in CLOSED and not task.habit and task.now.day >= self.plan_day:
            return  # An older revision holds this box still, although its task has been closed since.
        if task and task.recurs and task.status not in CLOSED and line.repeat and box.status == "open":
            return  # The Tasks plugin has written the next round, which the task has moved on to by itself.
        if not task or task.status in CLOSED or box.status == "open":
            fields: dict[str, Any] = {
                "until": line.dates.get("planned"),
                "due": line.dates.get("due"),
                "repeat": line.repeat,
                "at": line.at,
            }
            day, source = self.day if box.status in CLOSED else None, f"p{home.page_path(PAGE)}"
            added = decisions.add(home, line.text, day=day, parent=parent, source=source, suggested=suggested, **fields)
            task = ledger(home).of(added)
        if task:
            self.change_status(box, "open", task, None)

    def take_changed(self, box: Box, was: Written, task: Task) -> None:
        line, today = box.line, self.home.today()
        until = line.dates.get("planned") or line.dates.get("due")
        if task.recurs and (until == turn_of(task) or any(until == done.turn for done in task.rounds)):
            until = None  # We wrote that date.
        if was.words != words_of(line) and squeeze(line.text) != squeeze(task.text):
            named = set(find_dates(line.text, self.day, ahead=True)[0])
            named -= set(find_dates(task.text, self.day, ahead=True)[0])
            if box.status == "deferred" and len(named) == 1:
                until = max(named.pop()[0], today)
            else:
                decisions.decide(self.home, "rename", task, new_text=line.text)
        self.change_status(box, was.status, task, until if until and until >= today else None)

    def change_status(self, box: Box, before: str, task: Task, until: date | None) -> None:
        home, today = self.home, self.home.today()
        if box.status == before and (before in CLOSED or not until):
            return
        if box.status in CLOSED:
            action = "done" if box.status == "done" else "drop"
            if before in CLOSED and not task.habit:
                decisions.decide(home, "reopen", task)
                decisions.decide(home, action, ledger(home).with_id(task.id) or task)
            else:
                dates = box.line.dates
                turn = dates.get("due") or dates.get("planned") if task.recurs and box.line.repeat else None
                decisions.decide(home, action, task, day=dates.get("closed", self.day), turn=turn)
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
    return (box := read_box(text)) is not None and not is_suggestion_id(box.id) and not box.id.startswith(PROPOSAL)


def _by_round(pair: tuple[object, Box | None]) -> tuple[bool, date]:
    box = pair[1]
    assert box
    return box.status == "open", box.line.dates.get("due") or box.line.dates.get("planned") or date.min


def _top_of(home: Home, id: str) -> Task | None:
    """The box that a nested one stands under. The box just above it may be nested too."""
    book = ledger(home)
    task = book.with_id(id)
    is_nested = task and typed_boxes.get(home.db, squeeze(task.text)).under
    return (book.register.parent_of(task) or task) if task and is_nested else task


def read_ticks(home: Home, edits: Edits, text: str) -> Edits:
    """Boxes become decisions. Returns the other edits, which stay on the page."""
    ticks = _Ticks(home, *_days(home, text))
    if edits.added or edits.missing:
        plans.mark_seen(home.db, ticks.plan_day)
    names = [line.stands_for[0].split() for line in edits.missing]
    changed = [Written(*name) for name in names if name[0] in ("box", "suggestion", "proposal")]
    there = [
        name.split()[1]
        for line in edits.kept
        if (name := line.stands_for[0]).startswith(("box ", "suggestion ", "proposal "))
    ]
    plans.put_back(
        home.db, ticks.plan_day, {*there, *(id for added in edits.added for id in BLOCK_ID.findall(added.text))}
    )
    private, rest = under_excluded_headings(edits.added, home.settings.vault.exclude_headings), []
    # For each place on the page, the box that was last typed there, which what follows it belongs to.
    newest: dict[tuple[str, ...], str] = {}
    boxes = [(addition, read_box(addition.text)) for addition in edits.added]
    named = {box.id for _, box in boxes if box}
    # The Tasks plugin puts a recurring task's next line above the ticked one, so earlier rounds go first.
    recurring = [n for n, (_, box) in enumerate(boxes) if box and box.line.repeat]
    for n, pair in zip(recurring, sorted((boxes[n] for n in recurring), key=_by_round), strict=True):
        boxes[n] = pair
    for addition, box in boxes:
        typed_above = [f"reason {newest[addition.after]}"] if addition.after in newest else []
        after = (*typed_above, *addition.after)
        if not box or (addition in private and not box.id):
            rest.append(addition.model_copy(update={"after": after}))
            continue
        # Some plugins strip block ids, and then the words must do.
        by_words = (w for w in changed if not box.id and w.id not in named and w.words == words_of(box.line))
        if was := next((w for w in changed if w.id == box.id), None) or next(by_words, None):
            changed.remove(was)
        nested = addition.text.lstrip("\n")[0].isspace()
        above = next((name.split()[1] for name in after if name.startswith(("box ", "reason "))), "")
        # A tick for what is closed already changes nothing.
        with suppress(NothingToChange):
            try:
                ticks.take(box, was, _top_of(home, above) if nested else None)
            except UsageError:
                rest.append(addition.model_copy(update={"after": after}))  # Such as a day that does not exist.
                continue
        if task := ticks.keep_wording(box, above if nested else None):
            newest[addition.after] = task.id
    if changed:
        plans.take_off(home.db, ticks.plan_day, [deleted.id for deleted in changed])
    # These come and go with the day's plan, so deleting one must not hide it for good.
    passing = ("box", "suggestion", "proposal", "reason", "upcoming", "property")
    return Edits(rest, [line for line in edits.missing if not line.stands_for[0].startswith(passing)], edits.kept)
