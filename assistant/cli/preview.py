"""A run on a copy of the database: no call is made, and nothing is kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.home import Home
from assistant.model.client import Messages, Model, as_sent


class Recorder(Model):
    """Keeps what it would have sent, and answers that there is nothing to add."""

    def __init__(self) -> None:
        self.name = "preview"
        self.requests: list[tuple[str, Messages]] = []

    def complete(self, messages: Messages, purpose: str, most_tokens: int = 0) -> str:
        self.requests.append((purpose, as_sent(messages)))
        return "none"


@contextmanager
def copy_of(home: Home) -> Iterator[Home]:
    with TemporaryDirectory(prefix="steward-") as folder:
        home.db.backup(Path(folder) / "steward.db")
        copy = Home(home.folder, home.clock, Path(folder) / "steward.db")
        try:
            yield copy
        finally:
            copy.db.close()
