"""Taking changes back."""

from collections.abc import Sequence

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.errors import StewardError
from assistant.home import Home
from assistant.pages import saved_notes
from assistant.planning import limits
from assistant.store import cards, decisions, facts, proposals, receipts, topics
from assistant.store.tables import Made, NoteToWrite, Receipt
from assistant.tasks.decisions import describe
from assistant.text.language import say


def _take_away(home: Home, made: Made) -> bool:
    """False for a note that the user has edited or moved since, which stays."""
    if made.kind == "decision":
        decisions.remove(home.db, int(made.key))
    elif made.kind == "fact":
        facts.remove(home.db, int(made.key))
    elif made.kind == "rejection":
        proposals.answer(home.db, int(made.key))
    elif made.kind == "limits":
        limits.save(home, made.detail)
    elif made.kind == "card":
        cards.erase(home.db, lambda card: card.id == int(made.key))
    elif made.kind == "grade":
        cards.remove_grade(home.db, int(made.key))
    elif made.kind == "drop":
        cards.set_dropped(home.db, int(made.key), dropped=False)
    elif made.kind == "topic":
        topics.rejoin(home.db, int(made.key), int(made.detail))
    elif home.db.get(NoteToWrite, made.key) or saved_notes.is_unedited(home, made.key, made.detail):
        home.db.merge(NoteToWrite(path=made.key, remove_if=made.detail))
    else:
        return False
    return True


def take_back(home: Home, standing: Sequence[Receipt]) -> list[str]:
    """Undo these, the newest first. Returns what to tell the user."""
    told = []
    with home.db.write():
        for receipt in reversed(standing):
            kept = [made.key for made in reversed(receipt.made) if not _take_away(home, made)]
            receipts.mark_undone(home.db, receipt)
            told.append(say("note_stays", path=kept[0]) if kept else say("undone", change=receipt.text or "…"))
    return told[::-1]


def _take_back_last_decision(home: Home) -> str:
    with home.db.write():
        if not (last := decisions.remove(home.db, decisions.last_id(home.db))):
            raise StewardError(say("nothing_to_undo"))
        receipts.take_out(home.db, Made(kind="decision", key=str(last.id)))
    return say("undone", change=describe(home, last))


@action(writes=True, has_receipt=False)
def undo(request: Request) -> Result:
    """Reverse the last action, or all that the last reply did."""
    home = request.home
    with home.db.write():
        batch = receipts.last_batch(home.db)
        is_newest = batch and batch[-1].last_decision >= decisions.last_id(home.db)
        told = take_back(home, batch) if is_newest else [_take_back_last_decision(home)]
    return Result("\n".join(told), lambda: {"undone": told})


@action(writes=True, has_receipt=False, slash="")
def undo_task_change(request: Request) -> Result:
    """Reverse the last change to a task."""
    told = _take_back_last_decision(request.home)
    return Result(told, lambda: {"undone": [told]})
