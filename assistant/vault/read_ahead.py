"""Parsing many new notes in a second process while the first stores them, which nearly halves a first scan."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from assistant.child_process import in_child
from assistant.vault.files import read_text
from assistant.vault.note import ParsedNote, Reading, Unreadable, read_note

# Fewer are read sooner than a process starts.
LEAST_NOTES = 300
# Gives a note's text and its parse. Raises Unreadable or FileNotFoundError.
Read = Callable[[str], tuple[str, ParsedNote]]


def _read(vault: Path, reading: Reading, path: str) -> tuple[str, ParsedNote]:
    text = read_text(vault, path)
    return text, read_note(text, reading, path)


@contextmanager
def read_ahead(vault: Path, reading: Reading, paths: list[str]) -> Iterator[Read]:
    """`paths` must be asked for in their order. Others may come in between, and are read on the spot."""
    here = partial(_read, vault, reading)
    if len(paths) < LEAST_NOTES or os.cpu_count() == 1:
        yield here
        return
    expected = set(paths)
    with in_child(partial(_read_all, vault, reading, paths)) as parsed:
        # Whatever went wrong there is met again here, where it can be told.
        yield lambda path: (next(parsed, None) if path in expected else None) or here(path)


def _read_all(vault: Path, reading: Reading, paths: list[str]) -> Iterator[tuple[str, ParsedNote] | None]:
    for path in paths:
        try:
            yield _read(vault, reading, path)
        except (Unreadable, FileNotFoundError):
            yield None
