"""Bringing the record up to date with the vault.

`changed_notes` says which files differ, `timing` when they changed, `intake` stores each, and `dating` dates its lines.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory.erasing import drop_unsourced
from assistant.store import digests, excluded, notes, outbox, state
from assistant.store.excluded import ExcludedNote
from assistant.store.notes import Note
from assistant.sync import clock, exclusions, missing, upgrade
from assistant.sync.changed_notes import find_changes, refuse_mass_deletion
from assistant.sync.intake import Intake
from assistant.sync.timing import Timing
from assistant.text.fingerprint import fingerprint
from assistant.text.language import say
from assistant.vault.read_ahead import read_ahead
from assistant.vault.survey import Survey, survey

Progress = Callable[[str, int, int], None]
# A second or two each, so that a chat can store its message during a long scan.
NOTES_A_TRANSACTION = 1000
NOTES_BETWEEN_LOOKS = 50
GIVES_WAY_FOR = timedelta(seconds=10)


def quietly(what: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


def scan(home: Home, progress: Progress = quietly) -> None:
    with home.lock("scan"):
        home.reload()
        clock.check(home)
        try:
            with upgrade.carrying_over(home):
                exclusions.apply_saved(home)
                found = _update(home, progress)
        except StewardError as error:
            home.report("vault away", str(error))
            raise
        missing.erase_expired(home)
    home.report("vault away", None)
    home.report("vault", say("space").join(found.problems) or None)


def follow_settings(home: Home) -> None:
    """For work that cannot wait for the vault to be looked over: it scans only if the exclusions have changed."""
    home.reload()
    if not exclusions.are_applied(home):
        with suppress(StewardError):
            scan(home)


def _survey(home: Home, known: dict[str, Note], before: dict[str, ExcludedNote]) -> Survey:
    found = survey(home.exclusions(), home.today())
    refuse_mass_deletion(found, sum(not note.missing_since for note in known.values()))
    renamed = exclusions.find_renamed(found, known, before)
    if renamed == found.exclusions.renamed:
        return found
    excluded.set_renamed(home.db, renamed)
    return survey(home.exclusions(), home.today())


def _update(home: Home, progress: Progress) -> Survey:
    known, before = notes.all_notes(home.db), excluded.all_notes(home.db)
    old_rules = state.get(home.db, "reading rules")
    last_scan, last_commit = float(state.get(home.db, "scanned at") or 0), state.get(home.db, "scanned commit")
    found, is_upgrade = _survey(home, known, before), upgrade.is_due(home)
    rules = fingerprint(found.reading, found.exclusions.patterns, home.settings.vault.brain)
    new_rules = rules != old_rules or is_upgrade
    changes = find_changes(found, known, everything=new_rules)
    now_excluded = exclusions.fingerprints(found, before, home.today(), missing.kept_from(home))
    if not (changes.touched or changes.gone or new_rules or now_excluded != sorted(before.values())):
        return found
    clock.note_reading(home)
    timing = Timing(home, home.now(), found.listing.stamps, last_scan, last_commit)
    _take_in(home, Intake(found, timing, new_rules, is_upgrade), changes.touched, progress)
    commit = timing.commit
    with home.db.write():
        arrived = [row for row in now_excluded if row.path not in before]
        vanished = exclusions.erase_moved_in(home.db, [*changes.gone, *changes.still_gone], arrived)
        for note in (note for note in changes.gone if note in vanished):
            notes.mark_missing(home.db, note, home.today())
        if changes.gone or len(vanished) < len(changes.still_gone):
            state.touch(home.db, "tasks", "facts", "digests", "record")
        if state.get(home.db, "needs scrubbing"):
            notes.forget_unused_keys(home.db)
        drop_unsourced(home.db)
        excluded.replace_all(home.db, now_excluded)
        state.put(home.db, "reading rules", rules)
        state.put(home.db, "scanned at", timing.now.timestamp())
        state.put(home.db, "scanned commit", commit)
    return found


def _take_in(home: Home, intake: Intake, touched: dict[str, Note | None], progress: Progress) -> None:
    paths = list(touched)
    undated = (path for path in paths if path not in intake.found.days.dated)
    intake.timing.find_bulk_days(undated, partial(intake.brings_new_text, home.db))
    with read_ahead(home.vault, intake.found.reading, [path for path in paths if not touched[path]]) as read:
        done = 0
        while done < len(paths):
            with home.db.write():
                changed = False
                for path in paths[done : done + NOTES_A_TRANSACTION]:
                    progress(say("progress_notes"), done, len(paths))
                    changed |= intake.take(home.db, path, touched[path], read)
                    done += 1
                    if done % NOTES_BETWEEN_LOOKS == 0 and _holds_up_a_message(home):
                        break
                if changed:
                    digests.notes_edited(home.db, {day for day in intake.days_edited if day < home.today()})
                    state.touch(home.db, "tasks", "facts", "record")
            until = time.monotonic() + GIVES_WAY_FOR.total_seconds()
            while done < len(paths) and time.monotonic() < until and _holds_up_a_message(home):
                time.sleep(0.1)


def _holds_up_a_message(home: Home) -> bool:
    """Sending a reminder needs the database too, and SQLite lets a busy writer starve a waiting one."""
    now = home.now()
    return any(not row.tries and now - row.at < GIVES_WAY_FOR for row in outbox.due(home.db, now))
