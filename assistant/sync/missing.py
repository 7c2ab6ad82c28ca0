"""A note that is missing is not a deleted note: what is stored of it waits a while for its return."""

from datetime import date

from assistant.home import Home
from assistant.memory import facts
from assistant.memory.erasing import erase_note
from assistant.periods import DAY
from assistant.store import notes, state
from assistant.sync.clock import note_reading, settled_day
from assistant.vault.files import list_notes

KEPT_FOR = 30 * DAY


def kept_from(home: Home) -> date:
    return settled_day(home) - KEPT_FOR


def erase_expired(home: Home) -> None:
    """Pages and prompts stay as they are, since they show none of it."""
    with home.db.read() as session:
        oldest = notes.waiting_since(session)
    if not oldest or oldest >= home.today() - KEPT_FOR:
        return
    note_reading(home)
    if oldest >= (first := kept_from(home)):
        return
    with home.db.write() as session:
        for note in notes.all_notes(session).values():
            if note.missing_since and note.missing_since < first.isoformat():
                erase_note(session, note, keep_summaries=True)
        notes.drop_kept_days(session, first)
        facts.erase_deleted(session, first)
        facts.drop_unsourced(session)


def confirm(home: Home) -> None:
    """The user says that the vault is all there, however many notes it lacks."""
    there = list_notes(home.vault).stamps
    with home.lock("scan"), home.db.write() as session:
        for note in notes.all_notes(session).values():
            if note.path not in there and not note.missing_since:
                notes.mark_missing(session, note, home.today())
                state.touch(session, "tasks", "facts", "digests", "record")
        state.report(session, "vault away", None)
