"""Importing a large ChatGPT export, as a whole process.

Nearly all of this export is text that is kept and indexed, which is the slow case: a real one also holds
other branches, tool output and much more metadata.
"""

import argparse
import json
import random
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from assistant.cli.new_home import set_up
from benchmarks.measure import STEWARD, figure, measure
from benchmarks.synthetic import Prose

TURNS = 10
FIRST = datetime(2023, 1, 1, tzinfo=UTC).timestamp()
Writer = Callable[[int], str]


def english() -> Writer:
    """Like the Chinese: a few real words, then invented ones by Zipf's law."""
    chance = random.Random(1)
    words = ["the", "of", "to", "and", "a", "is", "I", "that", "cache", "key", "test", "Redis", "Python", "token"]
    words += ["".join(chance.choices(ascii_lowercase, k=chance.randint(3, 9))) for _ in range(30_000)]
    weights = list(accumulate(1 / (rank + 3) for rank in range(len(words))))
    return lambda sentences: " ".join(
        " ".join(chance.choices(words, cum_weights=weights, k=14)) + "." for _ in range(sentences)
    )


def conversation(number: int, write: Writer) -> dict[str, object]:
    mapping, parent, began = {}, None, FIRST + number * 4 * 3600
    for n in range(2 * TURNS):
        id = str(uuid.UUID(int=random.Random(number * 100 + n).getrandbits(128)))
        message = {
            "id": id,
            "author": {"role": ("user", "assistant")[n % 2], "name": None, "metadata": {}},
            "create_time": began + n * 30.5,
            "content": {"content_type": "text", "parts": [write((2, 20)[n % 2])]},
            "status": "finished_successfully",
            "metadata": {"model_slug": "gpt-4o", "citations": []},
            "recipient": "all",
        }
        mapping[id], parent = {"id": id, "parent": parent, "message": message}, id
    return {"id": f"c{number}", "title": write(1), "create_time": began, "current_node": parent, "mapping": mapping}


def write_export(path: Path, size: float, write: Writer) -> int:
    """A zip that unpacks to `size` bytes. Returns the number of messages."""
    written = count = 0
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive, archive.open("conversations.json", "w") as file:
        while written < size:
            text = ("," if count else "[") + json.dumps(conversation(count, write), ensure_ascii=False)
            written += file.write(text.encode())
            count += 1
        file.write(b"]")
    return count * 2 * TURNS


def run(language: str, write: Writer, megabytes: float) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "vault").mkdir()
        home = set_up(folder / "home", folder / "vault", {"timezone": "UTC"})
        messages = write_export(folder / "export.zip", megabytes * 1e6, write)
        first, second = (measure(STEWARD, "--home", home.folder, "import", folder / "export.zip") for _ in range(2))
        (stored,) = home.db.one("SELECT count(*) FROM message")
        home.db.close()
    if stored != messages:
        raise SystemExit(f"{stored:,} of {messages:,} messages were stored.")
    label = f"Import {megabytes:g} MB, {language}"
    figure(f"{label}: messages", stored)
    figure(f"{label}: time", first.seconds, "s", most=60)
    figure(f"{label}: CPU time", first.cpu_seconds, "s")
    figure(f"{label}: peak memory", first.megabytes, "MB", most=300)
    figure(f"{label}: time to import it again", second.seconds, "s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", nargs="?", type=float, default=200)
    megabytes = parser.parse_args().megabytes
    run("Chinese", Prose().paragraph, megabytes)
    run("English", english(), megabytes)
