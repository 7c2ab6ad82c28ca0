"""Making exclusions hold: in what is stored already, while the vault is away, and after a rename."""

from collections.abc import Mapping
from datetime import date

from assistant.home import Home
from assistant.memory.erasing import drop_unsourced, erase_note
from assistant.store import notes, state
from assistant.store.database import Database
from assistant.store.excluded import ExcludedNote
from assistant.store.notes import Note
from assistant.text.fingerprint import fingerprint
from assistant.vault.exclusions import places_above
from assistant.vault.files import text_or_nothing
from assistant.vault.outline import Outline
from assistant.vault.survey import Survey


def _wanted(home: Home) -> str:
    return fingerprint(home.settings.vault.exclude, home.settings.vault.exclude_headings)


def are_applied(home: Home) -> bool:
    return state.get(home.db, "exclusions applied") == _wanted(home)


def apply_saved(home: Home) -> None:
    """Withdraw from the record what the settings exclude. It needs no vault. Call it with the scan's lock held."""
    if are_applied(home):
        return
    exclusions, outline = home.exclusions(), Outline(tuple(home.settings.vault.exclude_headings))
    with home.db.write():
        # The record cannot tell where a section ends, so its whole note is withheld until it has been read again.
        titled = {id for id, text in notes.short_lines(home.db) if outline.excludes(text)}
        for note in notes.all_notes(home.db).values():
            if exclusions.pattern_for(note.path):
                erase_note(home.db, note)
            elif note.id in titled and not note.missing_since:
                notes.mark_missing(home.db, note, home.today())
        drop_unsourced(home.db)
        state.touch(home.db, "tasks", "facts", "digests", "record", "exclusions")
        state.put(home.db, "exclusions applied", _wanted(home))


def _name(path: str) -> str:
    return fingerprint(path.rpartition("/")[2])


def _hash(found: Survey, path: str) -> str:
    text = text_or_nothing(found.vault, path)
    return fingerprint(text) if text.strip() else ""


def find_renamed(found: Survey, known: Mapping[str, Note], before: Mapping[str, ExcludedNote]) -> dict[str, str]:
    """The places that excluded notes have moved to, each with its pattern.

    A note that is moved out of an excluded folder to notes that are read, while the folder stays, is meant to be read.
    """
    rows = [row for row in before.values() if row.pattern in found.exclusions.patterns]
    if not rows:
        return {}
    there = set(map(fingerprint, found.places))
    renamed = {place: pattern for place, pattern in found.exclusions.renamed.items() if fingerprint(place) in there}
    by_text = {row.hash: row for row in rows if row.hash}
    by_name = {row.name: row for row in rows if row.root not in there}
    new = [path for path in found.listing.stamps if path not in known]
    read_before = {place for path in known for place in places_above(path)} if new else set()
    for path in new:
        copied = by_text.get(_hash(found, path))
        if not (row := copied or by_name.get(_name(path))) or (row.path in there and row.name != _name(path)):
            continue
        above = places_above(path)
        new_folders = [folder for folder in above[:-1] if folder not in read_before]
        if row.depth and new_folders:
            renamed[new_folders[max(len(new_folders) - row.depth, 0)]] = row.pattern
        elif row.root not in there and (copied or not row.depth):
            renamed[path] = row.pattern
    return renamed


def fingerprints(found: Survey, before: Mapping[str, ExcludedNote], today: date, kept_from: date) -> list[ExcludedNote]:
    """Those of the notes that are excluded now, and of those that went missing since `kept_from`."""
    exclusions, rows = found.exclusions, {}
    for path, stamp in found.excluded.items():
        key = fingerprint(path)
        if (old := before.get(key)) and old.stamp == stamp and old.pattern in exclusions.patterns:
            rows[key] = old._replace(missing_since=None)
            continue
        above = places_above(path)
        level, pattern = next((n, p) for n, p in enumerate(map(exclusions.pattern_for, above)) if p)
        root, depth = fingerprint(above[level]), len(above) - 1 - level
        rows[key] = ExcludedNote(key, _name(path), root, depth, pattern, stamp, _hash(found, path))
    for key, old in before.items():
        since = old.missing_since or today.isoformat()
        if key not in rows and old.pattern in exclusions.patterns and since >= kept_from.isoformat():
            rows[key] = old._replace(missing_since=since)
    return sorted(rows.values())


def erase_moved_in(db: Database, gone: list[Note], arrived: list[ExcludedNote]) -> list[Note]:
    """Erase the notes that were moved into an excluded place. Returns the others, which are merely missing."""
    names, texts = {row.name for row in arrived}, {row.hash for row in arrived}
    moved = [note for note in gone if _name(note.path) in names or note.hash in texts]
    for note in moved:
        erase_note(db, note)
    return [note for note in gone if note not in moved]
