"""The lines of a day's summary that propose a change to a task."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from assistant.digest.checks import Claim, invents
from assistant.digest.extractive import is_question
from assistant.digest.material import Item
from assistant.errors import UsageError
from assistant.store.tables import Proposal
from assistant.text.dates import coming_day, find_dates
from assistant.text.terms import content_terms
from assistant.text.tokens import clip

KINDS = ("done", "dropped", "moved", "count", "todo", "same")
LONGEST_TODO = 100
MOST_GAIN = 10_000


def _is_own_prose(item: Item) -> bool:
    """In the diary or a chat. A box speaks for itself, and another note may be fiction."""
    return item.voice == "user" and bool(item.quote) and not (item.kind or item.note) and not is_question(item.text)


def _is_ticked(item: Item) -> bool:
    return item.kind == "done"


def _day_in(words: str, item: Item) -> date | None:
    """The day that a model gives a new task, if the user's sentence names it."""
    with suppress(UsageError):
        day = coming_day(words, item.day)
        return day if any(a <= day <= b for a, b in find_dates(item.text, item.day, ahead=True)[0]) else None
    return None


def proposal(claim: Claim, items: Sequence[Item], offered: Sequence[str], today: date) -> Proposal | None:
    """None unless it cites the user's own sentence, names a task that was offered, and has what its kind needs."""
    may_cite = _is_ticked if claim.kind == "same" else _is_own_prose
    cited = [items[n] for n in claim.cited if 0 <= n < len(items) and may_cite(items[n])]
    id, _, rest = claim.text.strip().partition(" ")
    id = id.strip("`[]()（），,.。:：").lower()
    named = claim.text if claim.kind == "todo" else next((line for line in offered if line.split()[0] == id), "")
    if not cited or not named:
        return None
    item = max(cited, key=lambda item: len(content_terms(item.text) & content_terms(named)))
    found = Proposal(
        action=claim.kind,
        text="",
        quote=clip(item.quote or item.text, 80),
        source=item.sources[0],
        day=item.day,
        made=today,
    )
    if claim.kind == "todo":
        title, _, day = claim.text.replace("｜", "|").partition("|")
        found.text, found.until = title.strip("。. "), _day_in(day, item)
        is_theirs = content_terms(found.text) & content_terms(item.text) and not invents(
            found.text, " ".join(i.text for i in cited)
        )
        return found if is_theirs and len(found.text) <= LONGEST_TODO else None
    found.task = id
    if claim.kind == "count" and (gain := re.search(r"\+\s*(\d{1,9})|^(\d{1,9})$", rest.strip())):
        found.gain = int(gain[1] or gain[2])
        return found if 0 < found.gain <= MOST_GAIN else None
    if claim.kind == "moved":
        with suppress(UsageError):
            found.until = coming_day(rest, item.day)
    return found if found.until or claim.kind in ("done", "dropped", "same") else None
