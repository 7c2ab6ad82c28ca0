"""A home, a vault and a scripted model, for the benchmarks of unattended running."""

import random
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.synthetic import Prose
from tests.server import Server


@contextmanager
def workshop() -> Iterator[tuple[Path, Server]]:
    with TemporaryDirectory(prefix="steward-") as folder, closing(Server()) as server:
        yield Path(folder), server


def daily_note(day: date, prose: Prose, chance: random.Random) -> str:
    tasks = [f"- [{chance.choice('xx ')}] {prose.phrase(5)}" for _ in range(chance.randint(1, 3))]
    thoughts = [f"我决定{prose.sentence()}" for _ in range(chance.randint(1, 3))]
    return "\n\n".join([f"# {day}", "\n".join(tasks), *thoughts]) + "\n"


def pages(vault: Path) -> dict[str, bytes]:
    files = (file for file in (vault / "Steward").rglob("*.md") if file.parent.name != "Brain")
    return {file.relative_to(vault).as_posix(): file.read_bytes() for file in files}


def is_by_model(page: bytes) -> bool:
    return bool(re.search(rb"^generator: summariser$", page, re.M))
