"""Parsing many new notes in a second process while the first stores them, which nearly halves a first scan.

It is a plain child with a pipe, not a pool: the pipe bounds what waits in memory, and ends the child if we die.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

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
    command, pipe, expected = [sys.executable, "-P", "-m", __name__], subprocess.PIPE, set(paths)
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        assert child.stdin and child.stdout
        parsed = child.stdout

        def read(path: str) -> tuple[str, ParsedNote]:
            # Whatever went wrong there is met again here, where it can be told.
            with suppress(EOFError, pickle.UnpicklingError):
                if path in expected and (found := pickle.load(parsed)):
                    return found[0], found[1]
            return here(path)

        try:
            with suppress(OSError), child.stdin:
                pickle.dump((vault, reading, paths), child.stdin)
            yield read
        finally:
            child.kill()


def _serve() -> None:
    vault, reading, paths = pickle.load(sys.stdin.buffer)
    for path in paths:
        found = None
        with suppress(Unreadable, FileNotFoundError):
            found = _read(vault, reading, path)
        pickle.dump(found, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
