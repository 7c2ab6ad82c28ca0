"""Text that is excluded after it was stored takes along all that was made from it."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import Session, select

from assistant.store import digests, notes, state, typed
from assistant.store.notes import Line
from assistant.store.tables import Decision, Digest, Plan
from assistant.text.terms import squeeze


def hide(session: Session, note_id: int, lines: Sequence[Line]) -> None:
    """Call it while the lines are still stored. The next run writes the pages again and scrubs the file."""
    if not lines:
        return
    state.put(session, "needs scrubbing", 1)
    for day in {date.fromisoformat(line.day) for line in lines if line.own and line.day}:
        for digest in session.exec(
            select(Digest).where(Digest.start <= day, Digest.end >= day, Digest.part != "chats")
        ):
            digests.erase(session, digest)
    numbers = {None, *(line.number for line in lines)}
    if keys := {mention.key for mention in notes.mentions_of(session, note_id) if mention.number in numbers}:
        _forget_wordings(session, keys - notes.mentioned_elsewhere(session, keys, note_id))


def _forget_wordings(session: Session, keys: set[str]) -> None:
    for key in keys:
        typed.put(session, key, typed.Typed())
    for plan in session.exec(select(Plan)):
        plan.items = [item for item in plan.items if squeeze(item.title) not in keys]
    for decision in session.exec(select(Decision).where(Decision.action != "add")):
        # It still names its task by id, so it holds again if the exclusion is lifted.
        if squeeze(decision.text) in keys:
            decision.text = ""
            decision.other = "" if decision.action in ("habit", "task") else decision.other
