"""Bringing the record up to date with the vault.

`changes` says which files differ, `timing` when they changed, `intake` stores each, and `dating` dates its lines.
"""

from collections.abc import Callable
from functools import partial

from sqlmodel import Session

from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory.facts import drop_unsourced
from assistant.store import notes, state
from assistant.store.notes import Note
from assistant.sync.changes import find_changes, refuse_mass_deletion
from assistant.sync.hiding import hide
from assistant.sync.intake import Intake
from assistant.sync.timing import Timing
from assistant.text.fingerprint import fingerprint
from assistant.vault.read_ahead import read_ahead
from assistant.vault.survey import Survey, survey

Progress = Callable[[str, int, int], None]
# A second or two each, so that a chat can store its message during a long scan.
NOTES_A_TRANSACTION = 1000


def quietly(what: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


def scan(home: Home, progress: Progress = quietly) -> None:
    with home.lock("scan"):
        try:
            found = survey(home.settings.vault, home.today())
            _update(home, found, progress)
        except StewardError as error:
            home.report("vault", str(error))
            raise
    unlisted = [f"The folder {name or '/'} cannot be listed; check its permissions." for name in found.listing.unlisted]
    home.report("vault", " ".join([*found.days.problems, *unlisted]) or None)


def _update(home: Home, found: Survey, progress: Progress) -> None:
    rules = fingerprint(found.reading, home.settings.vault.exclude)
    with home.db.read() as session:
        known = notes.all_notes(session)
        new_rules = state.get(session, "reading rules") != rules
        confirmed = bool(state.get(session, "vault confirmed"))
        last_scan, last_commit = float(state.get(session, "scanned at") or 0), state.get(session, "scanned commit")
    if not confirmed:
        refuse_mass_deletion(found, len(known))
    changes = find_changes(found, known, everything=new_rules)
    if not (changes.touched or changes.gone or new_rules or confirmed):
        return
    timing = Timing(home, home.now(), found.listing.stamps, last_scan, last_commit)
    _take_in(home, Intake(found, timing, new_rules), changes.touched, progress)
    commit = timing.commit
    with home.db.write() as session:
        _remove(session, found, changes.gone)
        state.put(session, "reading rules", rules)
        state.put(session, "scanned at", timing.now.timestamp())
        state.put(session, "scanned commit", commit)
        state.put(session, "vault confirmed", "")


def _take_in(home: Home, intake: Intake, touched: dict[str, Note | None], progress: Progress) -> None:
    paths = list(touched)
    with home.db.read() as session:
        undated = (path for path in paths if path not in intake.found.days.dated)
        intake.timing.find_bulk_days(undated, partial(intake.brings_new_text, session))
    with read_ahead(home.vault, intake.found.reading, [path for path in paths if not touched[path]]) as read:
        for start in range(0, len(paths), NOTES_A_TRANSACTION):
            with home.db.write() as session:
                changed = False
                for done, path in enumerate(paths[start : start + NOTES_A_TRANSACTION], start):
                    progress("notes", done, len(paths))
                    changed |= intake.take(session, path, touched[path], read)
                if changed:
                    state.touch(session, "tasks", "record")


def _remove(session: Session, found: Survey, gone: list[Note]) -> None:
    """Delete the notes that are gone or now skipped, and all that rested on lines that are no more."""
    # By name, since a note may have been moved into an excluded folder.
    skipped = {path.rpartition("/")[2] for path in found.listing.skipped}
    for note in gone:
        if note.path.rpartition("/")[2] in skipped:
            hide(session, note.id, notes.lines_of(session, note.id))
        notes.delete_note(session, note.id)
    if gone:
        state.touch(session, "tasks", "record")
    if state.get(session, "needs scrubbing"):
        notes.forget_unused_keys(session)
    drop_unsourced(session)
