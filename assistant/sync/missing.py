"""A note that is missing is not a deleted note: what is stored of it waits a while for its return."""

from datetime import date

from assistant.home import Home
from assistant.memory.erasing import drop_unsourced, erase_note
from assistant.periods import DAY
from assistant.store import facts, notes, state
from assistant.sync.clock import note_reading, settled_day
from assistant.vault.files import list_notes

KEPT_FOR = 30 * DAY


def kept_from(home: Home) -> date:
    return settled_day(home) - KEPT_FOR


def erase_expired(home: Home) -> None:
    """Pages and prompts stay as they are, since they show none of it."""
    oldest = notes.waiting_since(home.db)
    if not oldest or oldest >= home.today() - KEPT_FOR:
        return
    note_reading(home)
    if oldest >= (first := kept_from(home)):
        return
    with home.db.write():
        for note in notes.all_notes(home.db).values():
            if note.missing_since and note.missing_since < first.isoformat():
                erase_note(home.db, note, keep_summaries=True)
        notes.drop_kept_days(home.db, first)
        facts.erase_deleted(home.db, first)
        drop_unsourced(home.db)


def confirm(home: Home) -> None:
    """The user says that the vault is all there, however many notes it lacks."""
    there = list_notes(home.vault).stamps
    with home.lock("scan"), home.db.write():
        for note in notes.all_notes(home.db).values():
            if note.path not in there and not note.missing_since:
                notes.mark_missing(home.db, note, home.today())
                state.touch(home.db, "tasks", "facts", "digests", "record")
        state.report(home.db, "vault away", None)
