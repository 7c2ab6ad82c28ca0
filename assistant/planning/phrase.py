"""A model's part in the plan: its order, its wording, and next steps toward the Brain's goals."""

import re
from datetime import date

from assistant.digest.checks import invents, parse
from assistant.home import Home
from assistant.model.client import Model
from assistant.planning.brain import Brain
from assistant.planning.choose import suggestion
from assistant.store.tables import PlanItem
from assistant.tasks.ledger import ledger
from assistant.tasks.wording import likeness
from assistant.text.dates import find_dates
from assistant.text.language import pattern
from assistant.text.terms import content_terms
from assistant.text.tokens import tokens

MOST_SUGGESTIONS = 2
LONGEST_ITEM_TOKENS = 60
# A suggestion is compared with this many of the newest tasks.
MOST_COMPARED = 200
_STATUS_CUES = ("finished", "status_open", "status_doing", "status_done", "status_dropped")
_STATUS = re.compile(
    "|".join([*map(pattern, _STATUS_CUES), r"\b(?:overdue|due|blocked|postponed|deferred)\b|[逾过到延]期|截止|推迟"]),
    re.I,
)


def _adds_nothing(text: str, source: str, today: date) -> bool:
    """Whether a short text has no status, date, number or name that its source lacks."""

    def claims(words: str) -> set[object]:
        return {*(match[0].lower() for match in _STATUS.finditer(words)), *find_dates(words, today, ahead=True)[0]}

    return claims(text) <= claims(source) and not invents(text, source) and tokens(text) <= LONGEST_ITEM_TOKENS


def _reworded(item: PlanItem, text: str, tasks: list[PlanItem], today: date) -> PlanItem:
    """A wording that fits another task as well is refused, or a tick would close the wrong one."""
    terms = content_terms(text)
    rival = max((len(terms & content_terms(other.text)) for other in tasks if other is not item), default=0)
    faithful = len(terms & content_terms(item.text)) > rival and _adds_nothing(text, item.text, today)
    return item.model_copy(update={"text": text}) if faithful else item


def _is_new_work(home: Home, text: str) -> bool:
    return not any(likeness(text, task.text, worded=False) for task in ledger(home).tasks[-MOST_COMPARED:])


def phrase(home: Home, model: Model, items: list[PlanItem], brain: Brain) -> list[PlanItem]:
    """Raises ModelFailure. A task that the model leaves out or garbles stays as it was."""
    tasks, today = [item for item in items if item.kind == "task"], home.today()
    statements = set(brain.statements)
    lines = dict(enumerate((line for line in brain.standing() if line in statements), start=len(tasks)))
    if len(tasks) < 2 and not lines:
        return items
    material = [
        "## Tasks",
        *(f"[{n + 1}] {item.text} ({item.reason})" for n, item in enumerate(tasks)),
        "## Brain",
        *(f"[{n + 1}] {line.line.text}" for n, line in lines.items()),
    ]
    reply = model.complete(home.prompts.ask("plan", "\n".join(material), most=MOST_SUGGESTIONS), "plan")

    ordered: dict[int, PlanItem] = {}
    suggested: dict[str, PlanItem] = {}
    for claim in parse(reply):
        n = claim.cited[0] if claim.cited else -1
        if claim.kind == "task" and 0 <= n < len(tasks):
            ordered.setdefault(n, _reworded(tasks[n], claim.text, tasks, today))
        elif claim.kind == "suggestion" and (goal := lines.get(n)) and goal in brain.goals:
            source = "\n".join([goal.line.text, *(task.text for task in tasks)])
            if _adds_nothing(claim.text, source, today) and _is_new_work(home, claim.text):
                suggested[claim.text] = suggestion(home, claim.text, goal)
    left_out = [item for n, item in enumerate(tasks) if n not in ordered]
    suggestions = list(suggested.values())[:MOST_SUGGESTIONS] or [item for item in items if item.kind == "suggestion"]
    return [*ordered.values(), *left_out, *suggestions, *(item for item in items if item.kind == "question")]
