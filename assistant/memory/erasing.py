"""A note's lines that are excluded, or gone for good, take along all that was made from them."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import Session, select

from assistant.store import digests, notes, state, typed
from assistant.store.notes import Line, Note
from assistant.store.sources import row_of
from assistant.store.tables import EXTRACTIVE, Decision, Plan
from assistant.text.terms import squeeze


def erase_note(session: Session, note: Note, *, keep_summaries: bool = False) -> None:
    erase_traces(session, note, notes.lines_of(session, note.id), keep_summaries=keep_summaries)
    notes.delete_note(session, note)


def erase_traces(session: Session, note: Note, lines: Sequence[Line], *, keep_summaries: bool = False) -> None:
    """Call it while the lines are still stored. The next run writes the pages again and scrubs the file.

    A summary may have any of its input in any of its points, so it goes whole. With `keep_summaries` it loses
    only its overview and the points that cite these lines, and is not paid for again.
    """
    if not lines:
        return
    state.put(session, "needs scrubbing", 1)
    state.touch(session, "exclusions")
    sources = {line.source for line in lines}
    for digest in digests.covering(session, {date.fromisoformat(line.day) for line in lines if line.own and line.day}):
        if digest.part == "chats":
            continue
        if keep_summaries and digest.generator != EXTRACTIVE:
            kept = [p for p in digest.points if p.kind != "overview" and sources.isdisjoint(map(row_of, p.sources))]
            digests.set_points(session, digest, kept)
        else:
            digests.erase(session, digest)
    numbers = {None, *(line.number for line in lines)}
    keys = {mention.key for mention in notes.mentions_of(session, note.id) if mention.number in numbers}
    _erase_wordings(session, note, keys - notes.mentioned_elsewhere(session, keys, note.id))


def _erase_wordings(session: Session, note: Note, keys: set[str]) -> None:
    for key in keys:
        typed.put(session, key, typed.Typed())
    for plan in session.exec(select(Plan)):
        plan.items = [item for item in plan.items if squeeze(item.title) not in keys and item.source != f"p{note.path}"]
    for decision in session.exec(select(Decision).where(Decision.action != "add")) if keys else ():
        # It still names its task by id, so it holds again if the exclusion is lifted.
        if squeeze(decision.text) in keys:
            decision.text = ""
            decision.other = "" if decision.action in ("habit", "task") else decision.other
