"""Hearing of changes in the vault. It only says when to look: a missed event costs time, never data."""

import os
from collections.abc import Callable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

# Not opens and closes: our own reading would set them off.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]
# Each watched folder takes an inotify instance, of which a user has 128 for all their programs.
MOST_FOLDERS = 40


class Watcher(events.FileSystemEventHandler):
    def __init__(self, vault: Path, changed: Callable[[], None]) -> None:
        self._vault, self._changed = vault, changed
        self._observer: BaseObserver | None = None
        self._watching: list[tuple[str, int]] = []
        self._problem: str | None = None

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        names = [Path(os.fsdecode(path)).name for path in (event.src_path, event.dest_path) if path]
        if any(not name.startswith(".") and (event.is_directory or name.lower().endswith(".md")) for name in names):
            self._changed()

    def _folders(self) -> list[tuple[str, int]]:
        """The root and its visible folders, each on its own so that `.git` costs no watches."""
        with os.scandir(self._vault) as entries:
            visible = (e for e in entries if not e.name.startswith(".") and e.is_dir(follow_symlinks=False))
            return [
                (str(self._vault), self._vault.stat().st_ino),
                *sorted((e.path, e.inode()) for e in visible),
            ]

    def mend(self) -> str | None:
        """Start, or start again if a thread has died or a folder was replaced. Returns the problem, if any."""
        try:
            folders, observer = self._folders(), self._observer
            alive = observer and observer.is_alive() and all(emitter.is_alive() for emitter in observer.emitters)
            if folders == self._watching and (alive or self._problem):
                return self._problem
            self.stop()
            self._watching, self._problem = folders, None
            self._observer = Observer()
            self._observer.start()
            # What changed while nobody was listening.
            self._changed()
            for n, (path, _) in enumerate(folders[:MOST_FOLDERS]):
                self._observer.schedule(self, path, recursive=n > 0, event_filter=_CHANGES)
            if len(folders) > MOST_FOLDERS:
                raise OSError(0, f"only {MOST_FOLDERS} top-level folders are watched")
        except FileNotFoundError:
            self._watching = []
        except OSError as error:
            self._problem = f"Not all of the vault is watched ({error.strerror}); the periodic rescan covers the rest."
        return self._problem

    def stop(self) -> None:
        if observer := self._observer:
            self._observer = None
            observer.stop()
            observer.join()
