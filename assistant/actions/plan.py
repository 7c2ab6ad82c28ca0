"""The day's plan."""

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.planning.plan import make_plan, plan_for_today
from assistant.store import plans
from assistant.text.language import say

_MARKS = {"open": "[ ]", "done": "[x]", "dropped": "[-]", "deferred": "[>]"}


@action(writes=True, has_receipt=False, mcp=True, hidden=["again"])
def plan(request: Request, again: bool = False) -> Result:
    """Today's plan, with a reason for each item. It is made if today has none yet, or if `again` is true."""
    home = request.home
    make_plan(home, home.model("summary") if request.may_call_model else None, again=again)
    plans.mark_seen(home.db, home.today())
    found = plan_for_today(home)
    lines = [
        f"{_MARKS[entry.status] if entry.task else ' + '} {entry.id if entry.task else '':<5} {entry.text}"
        + say("aside", text=entry.reason + (f" · {entry.place}" if entry.place else ""))
        for entry in (*found.entries, *found.suggestions)
    ]
    return Result("\n".join((lines or [say("today_empty")]) + [found.question] * bool(found.question)), found.as_json)
