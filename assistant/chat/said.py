"""What a message says about one task. The model reads the message; this only catches it contradicting the user."""

import re
from collections.abc import Sequence
from datetime import date

from assistant.tasks.task import Task
from assistant.text.dates import find_dates
from assistant.text.language import cue
from assistant.text.terms import content_terms

LONGEST_MESSAGE_CHARACTERS = 4000
MOST_RIVALS = 300
_CONTRAST = r"\s*\b(?:but|though|except)\b|但|不过|可是"
_CLAUSE = re.compile(rf"(?<=[，。；！？;!?\n])|(?<=[,.]\s)|(?={_CONTRAST})", re.I)
_QUESTION = re.compile(r"[?？吗]\W*$")
_DESTINATION = re.compile(r"\b(?:to|until|till)\b|[到至]", re.I)


def words_about(message: str, task: Task, rivals: Sequence[Task]) -> list[str]:
    """The clauses that bear on a task. None do if the message is plainly about other tasks."""
    own = content_terms(task.text)
    others = [content_terms(other.text) for other in rivals[-MOST_RIVALS:] if other is not task]
    clauses = [clause for clause in _CLAUSE.split(message[:LONGEST_MESSAGE_CHARACTERS]) if clause.strip()]
    terms = [content_terms(clause) for clause in clauses]
    ours = [len(own & said) for said in terms]
    theirs = [max((len(other & said) for other in others), default=0) for said in terms]
    if not any(ours):
        # "Done!" names nothing and leaves the choice to the model. One shared word may be chance.
        return [clause for clause, shared in zip(clauses, theirs, strict=True) if shared < 2]
    kept, on_topic = [], not any(theirs[: next(n for n, shared in enumerate(ours) if shared)])
    for clause, said, shared in zip(clauses, terms, ours, strict=True):
        # A clause that names no task goes on about the one before.
        if shared or any(other & said for other in others):
            on_topic = bool(shared) and not any(own & said < other & said for other in others)
        kept += [clause] * on_topic
    return kept


def denies_done(clauses: Sequence[str], task: Task) -> bool:
    """Whether they leave the task unfinished, or only ask. After "it is done", only a "but" takes that back."""
    claimed = doubted = False
    for n, clause in enumerate(clauses):
        # "Fix the file not found error" holds a "not" of its own.
        negated = any(match[0].lower() not in task.text.lower() for match in cue("unfinished").finditer(clause))
        negated = negated and not cue("someone_else").match(clause.strip())
        asks = n == 0 and _QUESTION.search(clause)
        if negated or asks or cue("condition").match(clause.strip()):
            doubted = doubted or not claimed or bool(re.match(_CONTRAST, clause, re.I))
        elif cue("finished").search(clause) and not _QUESTION.search(clause):
            claimed, doubted = True, False
    return doubted


def denies_drop(clauses: Sequence[str]) -> bool:
    """Whether they keep the task, or only ask about something else."""
    said = "".join(clauses)
    only_asks = all(map(_QUESTION.search, clauses)) and not cue("giving_up").search(said)
    return only_asks or bool(cue("keeping").search(said))


def day_moved_to(clauses: Sequence[str], today: date) -> date | None:
    """The day in "move it to Friday". A day that is named for another reason does not count."""
    tails = [tail for clause in clauses for tail in _DESTINATION.split(clause)[1:]]
    spans = {span for tail in tails for span in find_dates(tail, today, ahead=True)[0]}
    start, end = spans.pop() if len(spans) == 1 else (today, today)
    return start if today < start == end else None
