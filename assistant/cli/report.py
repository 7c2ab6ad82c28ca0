"""Text for the terminal that more than one command prints."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from assistant.cli.shared import show
from assistant.digest.summaries import Summaries
from assistant.home import Home
from assistant.memory.prompt import Prompt
from assistant.memory.recall import Hit
from assistant.pages import edits
from assistant.pages.summary import SummaryPage
from assistant.periods import Period
from assistant.planning.plan import DayPlan
from assistant.store import usage
from assistant.store.notes import Note
from assistant.store.tables import Page
from assistant.tasks.task import LIVE, Task
from assistant.text.prose import printable
from assistant.vault.properties import read_properties
from assistant.vault.survey import Survey

EXAMPLES = 3
_MARKS = {"open": "[ ]", "done": "[x]", "dropped": "[-]", "deferred": "[>]"}


def _some(paths: Sequence[str]) -> str:
    return ", ".join(sorted(paths)[:EXAMPLES]) + (f" and {len(paths) - EXAMPLES} more" if len(paths) > EXAMPLES else "")


def count_notes(home: Home, paths: Iterable[str]) -> int:
    """Those that were there without us: the Brain's starter note is not one."""
    return sum(not path.startswith(home.page_path("")) for path in paths)


def describe_vault(home: Home, found: Survey, notes: Mapping[str, Note]) -> list[str]:
    """What matched and what was skipped, and why."""
    daily = {path: dated for path, dated in found.days.dated.items() if dated.daily}
    count = count_notes(home, found.listing.stamps)
    lines = [f"{found.vault}: {count} note{'s' * (count != 1)}, {len(daily)} of them daily."]
    for form, count in Counter(dated.format for dated in daily.values()).most_common():
        lines.append(f"  {count} named {form}, such as {max(p for p, d in daily.items() if d.format == form)}")
    if others := [path for path in found.days.dated if path not in daily]:
        lines.append(f"  {len(others)} more belong to the day in their name: {_some(others)}")
    lines += [f"  {remark}" for remark in found.days.stale]
    remarks = {path: "its name has no year, so the year is inferred" for path, d in daily.items() if not d.written.year}
    remarks = (remarks if not notes else {}) | found.days.undated | {p: n.remark for p, n in notes.items() if n.remark}
    for verb, reasons in (("Skipped", found.listing.skipped), ("Note", remarks)):
        grouped = defaultdict(list)
        for path, reason in reasons.items():
            grouped[reason].append(path)
        lines += [f"  {verb}: {_some(paths)} ({reason})" for reason, paths in grouped.items()]
    return lines


def summary_page(home: Home, period: Period) -> SummaryPage:
    return SummaryPage(Summaries(home), period, home.today())


def show_summary(home: Home, period: Period) -> None:
    page = summary_page(home, period)
    days = [day for day in period.days if SummaryPage(page.summaries, Period.day(day), page.until).has_content]
    if not days:
        return show(f"Nothing was written or said in {period.name}.")
    draft = page.draft(days)
    stored = home.db.get(Page, period.page) or Page(name=period.page)
    text, _ = edits.compose(edits.rows_of_draft(draft), "", stored.added, [*stored.deleted, "chart", "navigation"])
    text = text[read_properties(text).end :].replace("> [!info]- ", "> ")
    text = re.sub(r" ?\[\[[^\]|]*\|↗\]\]| ?\[↗\]\([^)]*\)", "", text)
    text = re.sub(r"\[\[[^\]|]*\|([^\]]*)\]\]", r"(\1)", text)
    if not sys.stdout.isatty():
        return show(text.strip())
    from rich.console import Console
    from rich.markdown import Markdown

    return Console(width=min(Console().width, 100)).print(Markdown(printable(text), hyperlinks=False))


def task_lines(tasks: Iterable[Task], today: date) -> list[str]:
    lines = []
    for task in tasks:
        step = task.now
        if task.habit:
            age = f"{sum(0 <= (today - day).days < 7 for day in task.ticks)}/7"
        else:
            age = f"{(today - task.first_day).days}d" if step.status in (*LIVE, "dormant") else ""
        dates = [f"due {step.due}"] * bool(step.due) + [f"for {step.planned}"] * bool(
            step.planned and step.planned >= today
        )
        details = ", ".join([*dates, *([str(step.place)] if step.place else [])])
        status = "habit" if task.habit and step.status == "open" else step.status
        lines.append(f"{task.id:<5} {status:<7} {age:>4}  {step.text}" + (f"  ({details})" if details else ""))
    return lines


def plan_lines(home: Home, plan: DayPlan) -> list[str]:
    lines = [
        f"{_MARKS[entry.status] if entry.task else ' + '} {entry.id if entry.task else '':<5} {entry.text}"
        + home.say("aside", text=entry.reason + (f" · {entry.place}" if entry.place else ""))
        for entry in (*plan.entries, *plan.suggestions)
    ]
    return (lines or [home.say("today_empty")]) + [plan.question] * bool(plan.question)


def hit_lines(hits: Iterable[Hit]) -> list[str]:
    return [
        f"{hit.day or 'undated'!s:<10}  {hit.places[0] if hit.places else ''}\n  {' '.join(hit.text.split())}"
        for hit in hits
    ]


def size_lines(prompt: Prompt) -> list[str]:
    lines = [f"{size:>7}  {name}" for name, size in prompt.sections.items()]
    lines.append(f"{sum(prompt.sections.values()):>7}  tokens in all, estimated")
    return lines + [f"Left out for room: {', '.join(prompt.left_out)}"] * bool(prompt.left_out)


def usage_rows(home: Home, since: date) -> list[dict[str, Any]]:
    endpoints = filter(None, (home.settings.endpoint("summary"), home.settings.endpoint("chat")))
    prices = {endpoint.model: endpoint.settings.prices for endpoint in endpoints if endpoint.settings.prices}
    rows = [row._asdict() for row in usage.since(home.db, since)]
    for row in rows:
        row["cost"] = None
        if price := prices.get(row["model"]):
            full = price.get("input", 0)
            paid = (row["input"] - row["cached"]) * full + row["cached"] * price.get("cached", full)
            row["cost"] = round((paid + row["output"] * price.get("output", 0)) / 1e6, 6)
    return rows


def usage_lines(rows: list[dict[str, Any]]) -> list[str]:
    if not rows:
        return ["No model calls."]
    costs = [row["cost"] for row in rows if row["cost"] is not None]
    total = {name: sum(row[name] for row in rows) for name in ("calls", "input", "cached", "output")}
    lines = [
        f"{'day':<11}{'purpose':<9}{'calls':>6}{'input':>11}{'cached':>8}{'output':>10}" + f"{'cost':>10}" * bool(costs)
    ]
    for row in [*rows, {"day": "total", "purpose": "", "cost": sum(costs) if costs else None, **total}]:
        cost = f"{row['cost']:>10.4f}" if row["cost"] is not None else ""
        hits = row["cached"] / max(row["input"], 1)
        lines.append(
            f"{row['day']:<11}{row['purpose']:<9}{row['calls']:>6}{row['input']:>11,}{hits:>8.0%}{row['output']:>10,}{cost}"
        )
    return lines
