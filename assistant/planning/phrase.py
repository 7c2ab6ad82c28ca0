"""A model's part in the plan: its order, its wording, and next steps toward the Brain's goals."""

import re
from datetime import date

from assistant.digest.checks import invents, parse
from assistant.digest.extractive import claims_done
from assistant.home import Home
from assistant.model.client import Model
from assistant.planning.brain import Brain
from assistant.store.tables import PlanItem
from assistant.text.dates import find_dates
from assistant.text.terms import content_terms
from assistant.text.tokens import tokens

MOST_SUGGESTIONS = 2
LONGEST_ITEM_TOKENS = 60


def _is_faithful(text: str, source: str, today: date) -> bool:
    new_dates = set(find_dates(text, today, ahead=True)[0]) - set(find_dates(source, today, ahead=True)[0])
    new_status = claims_done(text) and not claims_done(source) and bool(re.search(r"已|了|ed\b|done", text))
    shares = bool(content_terms(text) & content_terms(source))
    return shares and not (new_dates or new_status or invents(text, source)) and tokens(text) <= LONGEST_ITEM_TOKENS


def phrase(home: Home, model: Model, items: list[PlanItem], brain: Brain) -> list[PlanItem]:
    """Raises ModelFailure. A task that the model leaves out or garbles stays as it was."""
    tasks = [item for item in items if item.kind == "task"]
    lines = [line for line in brain.standing() if line in brain.statements]
    if len(tasks) < 2 and not lines:
        return items
    listed = [f"{item.text} ({item.reason})" for item in tasks] + [line.line.text for line in lines]
    numbered = [f"[{n}] {text}" for n, text in enumerate(listed, start=1)]
    material = "\n".join(["## Tasks", *numbered[: len(tasks)], "## Brain", *numbered[len(tasks) :]])
    reply = model.complete(home.prompts.ask("plan", material, most=MOST_SUGGESTIONS), "plan")

    ordered: dict[int, PlanItem] = {}
    suggestions = []
    for claim in parse(reply):
        n = claim.cited[0] if claim.cited else -1
        if claim.kind == "task" and 0 <= n < len(tasks):
            faithful = _is_faithful(claim.text, tasks[n].text, home.today())
            ordered.setdefault(n, tasks[n].model_copy(update={"text": claim.text}) if faithful else tasks[n])
        elif claim.kind == "suggestion" and len(tasks) <= n < len(listed):
            goal = lines[n - len(tasks)]
            if _is_faithful(claim.text, "\n".join([goal.line.text, *(t.text for t in tasks)]), home.today()):
                reason, source = home.say("reason_suggested"), f"p{goal.path}"
                suggestions.append(PlanItem(task="", text=claim.text, reason=reason, kind="suggestion", source=source))
    rest = [item for item in items if item.kind == "question" or (item.kind == "suggestion" and not suggestions)]
    return [
        *ordered.values(),
        *(t for n, t in enumerate(tasks) if n not in ordered),
        *suggestions[:MOST_SUGGESTIONS],
        *rest,
    ]
