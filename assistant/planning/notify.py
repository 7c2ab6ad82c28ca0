"""The morning plan and the evening check-in, sent through Apprise."""

from datetime import timedelta

from assistant.home import Home
from assistant.planning.delivery import deliver
from assistant.planning.plan import DayPlan, plan_of
from assistant.planning.stage import moment_of
from assistant.store import plans, state
from assistant.text.dates import weekday_name
from assistant.text.escaping import escape
from assistant.text.language import say

# After a sleep, a plan that comes later than this is only noise.
LATEST = timedelta(hours=1)


def _morning(home: Home, plan: DayPlan) -> tuple[str, list[str]]:
    title = home.say("today_title", date=plan.day, weekday=weekday_name(home.settings.language, plan.day))
    # A suggestion to reread, which is no task's step, is not worth a message by itself.
    suggested = [entry for entry in plan.suggestions if entry.parent or plan.left]
    lines = [entry.text + home.say("aside", text=entry.reason) for entry in (*plan.left, *suggested)]
    return title, [*lines, plan.question]


def _evening(home: Home, plan: DayPlan) -> tuple[str, list[str]]:
    outcome = home.say("planned", planned=len(plan.entries), done=plan.finished)
    left = [home.say("evening_left"), *(entry.text for entry in plan.left)] if plan.left else []
    return home.say("evening_title"), [outcome, *left] if plan.entries else []


def _send(urls: list[str], title: str, body: str) -> str | None:
    """The problem to report, if any. A URL holds a secret, so it is named by its number."""
    failures = [
        say("notify_failed", n=number, why=reason)
        for number, url in enumerate(urls, start=1)
        if (reason := deliver(url, title, body))
    ]
    return say("space").join(failures) or None


def send_due(home: Home) -> None:
    settings, today = home.settings.plan, home.today()
    for name, clock, write in (
        ("morning", settings.morning, _morning),
        ("evening", settings.evening, _evening),
    ):
        if not settings.notify or not timedelta(0) <= home.now() - moment_of(home, clock) <= LATEST:
            continue
        plan = plan_of(home, today)
        title, lines = write(home, plan) if plan and not plan.is_rest else ("", [])
        # Marked first: after a crash, none is better than two.
        if not any(lines) or not state.advance(home.db, f"{name} sent", today):
            continue
        plans.mark_seen(home.db, today)
        home.report("notify", _send(settings.notify, title, "\n".join(escape(line) for line in lines if line)))
