"""What a push must not carry: databases, and quotations from notes that git ignores."""

import json
import os
import unicodedata
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from assistant.planning.brain import brain
from assistant.store.quoted import quotable_notes
from assistant.sync.git_history import History, how_to_uncommit
from assistant.sync.git_repository import Repository, Stopped, some_of
from assistant.text.language import say

# How SQLite begins a database, a write-ahead log (two forms), that log's index (two forms) and a rollback journal.
_STARTS = (b"SQLite format 3\0", *map(bytes.fromhex, ("377f0682", "377f0683", "18e22d00", "002de218", "d9d505f920a1")))
_START_BYTES = 16
# The ignored notes for which a push has been held back.
_HELD_FOR = "git held back for"


def _is_database(name: str, start: bytes) -> bool:
    return start.startswith(_STARTS) or name.endswith(("-wal", "-shm"))


def is_database(file: Path) -> bool:
    # Git cannot commit a file that cannot be read either.
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as handle:
                return _is_database(file.name, handle.read(_START_BYTES))
    return False


def refuse_committed_databases(repository: Repository, history: History) -> None:
    """Looks into every commit that would go out, since deleting a file later does not take it out of them."""
    objects = repository.git("rev-list", "--objects", history.head, f"^{history.theirs}")
    found = set()
    # A file, because attachments may be larger than the memory.
    with TemporaryFile() as contents:
        repository.git("cat-file", "--batch=%(objecttype) %(objectsize) %(rest)", stdin=objects, into=contents)
        contents.seek(0)
        while header := contents.readline():
            kind, size, name = header.decode(errors="replace").removesuffix("\n").split(" ", 2)
            start = contents.read(min(int(size), _START_BYTES))
            contents.seek(int(size) - len(start) + 1, os.SEEK_CUR)
            if kind == "blob" and _is_database(name, start):
                found.add(name)
    if found:
        raise Stopped(say("git_database_committed", paths=some_of(found)), how_to_uncommit(repository, history))


def _quotable(repository: Repository) -> set[str]:
    notes = quotable_notes(repository.home.db)
    # A plan's suggestions quote the Brain's goals.
    return notes | {goal.path for goal in brain(repository.home).goals}


def _ignored_and_quotable(repository: Repository) -> set[str]:
    others = ("--others", "--ignored", "--exclude-standard", "--", f":(literal){repository.vault or '.'}")
    listed = (path.removeprefix(repository.vault) for path in repository.listed("ls-files", *others))
    # On macOS, git and the file system may spell `é` differently.
    ignored = {unicodedata.normalize("NFC", path) for path in listed if path.lower().endswith((".md", "/"))}
    if not ignored:
        return set()
    # Git lists an ignored repository as one folder.
    folders = tuple(path for path in ignored if path.endswith("/"))
    names = {path: unicodedata.normalize("NFC", path) for path in _quotable(repository)}
    return {path for path, name in names.items() if name in ignored or name.startswith(folders)}


def refuse_ignored_notes(repository: Repository, history: History) -> None:
    """Call before committing, or the text would stay in a commit that goes out later."""
    home = repository.home
    if home.settings.vault.push_ignored_quotes:
        return
    held_for = set(json.loads(repository.recall(_HELD_FOR) or "[]"))
    if ignored := _ignored_and_quotable(repository):
        repository.remember(_HELD_FOR, json.dumps(sorted(held_for | ignored)))
        raise Stopped(
            say("git_quotes_ignored", paths=some_of(ignored)),
            say("git_quotes_ignored_advice", config=home.config),
        )
    if held_for and (left_out := held_for - _quotable(repository)):
        _refuse_earlier_quotes(repository, history, left_out)
    repository.remember(_HELD_FOR, "")


def _refuse_earlier_quotes(repository: Repository, history: History, notes: set[str]) -> None:
    """These notes are no longer read, but pages were written from them while the push was held back."""
    # The daemon rewrites old pages only once a day.
    if repository.recall("built").endswith("recent only"):
        raise Stopped(say("git_old_quotes", paths=some_of(notes)), say("git_write_again"))
    pages = ("--", f":(literal){repository.own}", f":(exclude,literal){repository.brain}")
    if repository.git("rev-list", "--full-history", "--no-merges", history.head, f"^{history.theirs}", *pages):
        cause = say("git_quotes_committed", paths=some_of(notes))
        raise Stopped(cause, how_to_uncommit(repository, history))
